"""The cards of odds, of one game, and of a scenario."""

from collections.abc import Iterator, Mapping

from aleator._render.cards import (
    Card,
    Code,
    Figure,
    Figures,
    Folded,
    Frame,
    Grid,
    Piece,
    Score,
    Scores,
    pieces_of,
)
from aleator._render.charts import Series, curves, histogram
from aleator._render.colours import COLOURS, outcome_colours
from aleator._render.odds import (
    anyone_falls,
    army_names,
    chance_cells,
    method_line,
    outcome_label,
    position_line,
    scripted_line,
)
from aleator._render.report import report_notes
from aleator._render.text import Bar, counted, listing, percent
from aleator._results.shapes import SIDES, Basis, Interval, OddsData, ReportData, Spread
from aleator._results.view import View

_EVEN = 0.02


def chances_piece(outcomes: Mapping[str, Interval], names: Mapping[str, str], basis: Basis) -> Piece:
    """A battle's three outcomes share one bar. A campaign's may overlap, so each has its own."""
    colours = outcome_colours(outcomes)
    if set(outcomes) == {*SIDES, "draw"}:
        scores = (
            Score(
                outcome_label(name, names),
                colours[name],
                outcomes[name]["p"],
                *chance_cells(basis, outcomes[name]),
            )
            for name in ("attacker", "draw", "defender")
        )
        return Scores([each._replace(interval=each.interval.strip("()")) for each in scores])
    return Grid(
        (),
        [
            [outcome_label(name, names), Bar.between(0, each["p"], colours[name]), *chance_cells(basis, each)]
            for name, each in outcomes.items()
        ],
    )


def odds_card(odds: OddsData, view: View) -> Card:
    pieces = [chances_piece(odds["outcomes"], army_names(odds), odds), Figures(list(_spreads(odds, view)))]
    if deaths := view.odds_svg(odds):
        pieces.append(Figures([Figure("", deaths)]))
    pieces += [
        Folded("The players" if view.is_campaign else "The armies", pieces_of(view.army_table(odds))),
        Folded("More figures, and the rules", pieces_of(view.odds_details(odds))),
    ]
    notes = [*position_line(odds, view), *view.caveats(odds), *scripted_line(odds), method_line(odds)]
    return Card("Odds", _favourite(odds), pieces, notes)


def _favourite(odds: OddsData) -> str:
    *contenders, _ = odds["outcomes"].items()
    (first, best), (second, next_best), *_ = sorted(contenders, key=lambda each: -each[1]["p"])
    first, second = (army_names(odds).get(name, name) for name in (first, second))
    against = f"{percent(best['p'], 0)} to {percent(next_best['p'], 0)}"
    if best["p"] - next_best["p"] < _EVEN or best["low"] <= next_best["high"]:
        return f"There is little between {first} and {second}: {against}."
    return f"The odds favour {first} over {second}, by {against}."


def _spreads(odds: OddsData, view: View) -> Iterator[Figure]:
    def figure(title: str, spread: Spread, colour: str) -> Figure:
        summary = f"Mean {spread['mean']:,.1f}; 90% from {spread['p5']:,} to {spread['p95']:,}"
        return Figure(title, histogram(spread, colour), summary)

    if anyone_falls(odds):
        for side, army in odds["sides"].items():
            yield figure(f"{army['name']}: {view.loss_unit} lost", army["losses"], COLOURS[side])
    yield figure(view.round_unit.capitalize(), odds["rounds"], COLOURS["draw"])


def report_card(report: ReportData, view: View, page: str | None) -> Card:
    length = counted(report["rounds"], view.round_unit.removesuffix("s"))
    notes = [line.strip() for line in report_notes(report, view)]
    story = Folded("The whole story", pieces_of([*view.armies(report), *view.report(report)]))
    if view.is_campaign:
        result = f"Won by {listing(report['winners'])}" if report["winners"] else "Unfinished"
        ending = Figures([Figure("", view.report_svg(report, report["rounds"]) or "")])
        return Card("One game", f"{result} after {length}.", [ending, story], notes)

    rows = [
        [
            army["name"],
            f"{army['losses']:,}",
            f"{army['survivors']:,}",
            Bar.between(0, army["survivors"] / (army["losses"] + army["survivors"]), COLOURS[side]),
        ]
        for side, army in report["sides"].items()
    ]
    pieces: list[Piece] = [Grid(["", f"{view.loss_unit.capitalize()} lost", "Left", ""], rows)]
    if page:
        pieces.append(Frame("The battle", page))
    else:
        left = view.strengths_by_round(report)
        series = [Series(army["name"], COLOURS[side], left[side]) for side, army in report["sides"].items()]
        top = max(max(each.values) for each in series)
        chart = curves(range(len(series[0].values)), series, view.steps_of(report), top, "{:,g}".format)
        pieces += [Figures([Figure(f"{view.loss_unit.capitalize()} left", chart)]), story]
    return Card("One battle", next(view.post_summary(report)), pieces, notes)


def scenario_card(system: str, view: View, odds: OddsData, start: ReportData | None, toml: str) -> Card:
    """Any odds of the scenario tell who fights, and any game of it how the map is set up."""
    title = odds["setting"]["name"] if view.is_campaign else " against ".join(army_names(odds).values())
    pieces = pieces_of(view.army_table(odds))
    if start and (picture := view.report_svg(start, 0)):
        pieces.append(Figures([Figure("", picture)]))
    return Card(f"Scenario: {system}", title, [*pieces, Folded("As TOML", [Code(toml)])])

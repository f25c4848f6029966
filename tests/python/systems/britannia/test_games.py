"""Whole games played by the computer."""

import statistics
from collections import Counter
from functools import cache

import pytest

import aleator
from britannia_table import BASE, IRELAND

SEATS = ["Purple", "Green", "Red", "Blue"]


@cache
def games(name, count, random=()):
    scenario = aleator.load(name).set(
        {f"players.{seat}.computer": "random" for seat in random} | {"brittany": name == IRELAND}
    )
    system = scenario._compiled()
    return scenario, [system.describe_record(system.core.replay(7, trial)) for trial in range(count)]


def holders(report, turn, areas):
    nations, names = report["setting"]["nations"], [place["name"] for place in report["setting"]["places"]]
    held = (report["states"][turn]["game"]["areas"][names.index(area)]["nation"] for area in areas)
    return Counter(nations[nation]["name"] for nation in held if nation >= 0)


class Auditor:
    """Follows every army through a game's events, apart from the engine, and checks the limits after each phase."""

    def __init__(self, scenario, report):
        self.scenario, self.events = scenario, report["events"]
        self.nations = [nation["name"] for nation in report["setting"]["nations"]]
        self.places = [place["name"] for place in report["setting"]["places"]]
        self.states = [state["game"] for state in report["states"]]
        self.armies = self.stored(0)

    def stored(self, turn):
        game = self.states[turn]
        found = Counter({(area["nation"], at): sum(area["host"]) for at, area in enumerate(game["areas"])})
        for nation, people in enumerate(game["nations"]):
            found.update(
                {(nation, at): sum(host) for at, host in enumerate(people["waiting"], len(game["areas"]))}
            )
        return +found

    def run(self):
        phase = battle = None
        for event in self.events:
            kind, nation, turn = event["type"], event.get("nation"), event["turn"]
            count = event.get("armies", 0) + event.get("cavalry", 0)
            if kind in {"phase", "opened"} and phase:
                self.check(*phase)
            if kind == "opened":
                phase = None
                assert +self.armies == self.stored(turn - 1)
            elif kind == "phase":
                phase = turn, nation, event["half"]
            elif kind == "battle":
                battle = event["at"]
            elif kind == "left":
                self.armies = Counter({key: left for key, left in self.armies.items() if key[0] != nation})
            self.shift(event, nation, count, battle, phase)
        assert +self.armies == self.stored(16)

    def shift(self, event, nation, count, battle, phase):
        kind = event["type"]
        source = event.get(
            "from",
            battle
            if kind == "lost"
            else event["at"]
            if kind in {"starved", "withdrawn", "emigrated"}
            else -1,
        )
        target = event.get("to", event["at"] if kind in {"placed", "arrived"} else -1)
        if source >= 0:
            self.armies[nation, source] -= count
            assert self.armies[nation, source] >= 0
        if target >= 0:
            self.armies[nation, target] += count
        entered = [
            self.places[at]
            for at in (target, *(event.get(f"via{step}", -1) for step in (1, 2, 3)))
            if at >= 0
        ]
        if "Connaught" in entered:
            assert (
                event["turn"] in {"Ui Niall": range(6, 11), "Dal Cais": range(14, 17)}[self.nations[nation]]
            )
            assert event["turn"] != 10 or phase[1] <= nation

    def check(self, turn, mover, half):
        totals, stacks = Counter(), {}
        for (nation, at), count in (+self.armies).items():
            totals[self.nations[nation]] += count
            area = self.scenario.areas.get(self.places[at])
            if area and area.terrain != "holding" and self.nations[nation] != "Romans":
                stacks.setdefault((nation, area.island), []).append((count, area.terrain == "clear"))
        for name, total in totals.items():
            assert total <= self.scenario.nations[name].armies + self.scenario.nations[name].cavalry
        excused = (self.nations[mover], turn, half) in {("Ui Niall", 6, 0), ("Dal Cais", 14, 0)}
        for (nation, _), held in stacks.items():
            assert sum(count > (3 if is_clear else 2) for count, is_clear in held) <= 1
            assert all(is_clear or count <= 4 for count, is_clear in held)
            assert nation != mover or excused or sum(count for count, _ in held) <= 2 * len(held)


@pytest.mark.parametrize(("name", "random"), [(BASE, ()), (IRELAND, ()), (IRELAND, tuple(SEATS))])
def test_no_game_breaks_a_limit_loses_an_army_or_trespasses_in_connaught(name, random):
    scenario, reports = games(name, 6, random)
    for report in reports:
        Auditor(scenario, report).run()
        scored = sum(event["quarters"] for event in report["events"] if event["type"] == "scored")
        assert scored / 4 == sum(report["scores"]["players"].values())


@pytest.mark.parametrize("name", [BASE, IRELAND])
@pytest.mark.parametrize("seat", SEATS)
def test_the_computer_beats_random_players_from_any_seat(name, seat):
    others = {f"players.{other}.computer": "random" for other in SEATS if other != seat}
    assert aleator.odds(name, set=others, trials=30, seed=1).outcomes[seat].p >= 0.9


def test_base_games_look_like_history():
    scenario, reports = games(BASE, 6, ())
    england = [name for name, area in scenario.areas.items() if area.region == "England"]

    def share(turn, *nations):
        return statistics.mean(
            sum(holders(each, turn, england)[n] for n in nations) for each in reports
        ) / len(england)

    assert share(3, "Romans") > 0.6
    assert share(10, "Saxons", "Angles") > 0.6
    assert share(12, "Danes") > 0.12
    assert share(16, "Normans") > 0.1


def test_odds_give_scores_by_player_and_nation(cli):
    odds = cli.json("odds", IRELAND, "--trials", 6, "--seed", 7, "--set", "brittany=yes")
    reports = games(IRELAND, 6, ())[1]
    for kind, name in (("players", "Blue"), ("nations", "Dal Cais")):
        scores = [report["scores"][kind][name] for report in reports]
        assert odds["scores"][kind][name]["mean"] == pytest.approx(statistics.mean(scores))
        assert odds["scores"][kind][name]["distribution"]["values"] == sorted(set(scores))
    assert odds["outcomes"]["Red"]["p"] == pytest.approx(
        sum("Red" in report["winners"] for report in reports) / 6
    )


def test_the_two_games_can_be_compared_and_a_card_or_reinforcement_swept(cli):
    assert list(cli.json("compare", BASE, IRELAND, "--trials", 8, "--seed", 1)["difference"])[:4] == SEATS
    rows = cli.json(
        "sweep", BASE, "--vary", "cards.romans.limes.points.york=0:100:100", "--trials", 20, "--seed", 1
    )["rows"]
    assert rows[0]["outcomes"]["Purple"]["p"] < 0.6 < rows[1]["outcomes"]["Purple"]["p"]
    none = aleator.odds(BASE, set={"chart.15.Norwegians.armies": 0}, trials=4, seed=1).to_dict()
    assert none["scores"]["nations"]["Norwegians"]["mean"] == 0


def test_a_game_is_told_and_drawn_with_users_names_as_text():
    scenario = {
        "system": "britannia",
        "extends": IRELAND,
        "name": "<b>$x$",
        "renames": {"Romans": "<i>Rome"},
        "turns": 1,
    }
    report = aleator.resolve(scenario, seed=1)
    assert "The <i>Rome receive 15 armies in the English Channel." in repr(report)
    page = report.to_html()
    assert (page.count("<img"), "<i>Rome" in page, "&lt;i&gt;Rome" in page) == (2, False, True)
    assert "<b>" not in report.to_svg(1)

"""`batch`: fights every battle of a sheet."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from aleator._errors import ScenarioError, blamed_on
from aleator._posts.boxes import require_a_post
from aleator._render.colours import COLOURS
from aleator._render.text import counted, percent, table
from aleator._result_classes import Report, Result, Rows
from aleator._results.shapes import SIDES, Timing
from aleator._runs.luck import seconds_for, usual_trials
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar
from aleator._runs.reports import on_seeded_dice
from aleator._scenario.sheets.files import File, blamed_on_file
from aleator._sealed.dice import tidy_phrases
from aleator._sealed.secret import read_secret
from aleator._spreadsheets.outcomes import Outcome, cells_of, outcome_of, report_formats, write_results
from aleator._spreadsheets.writing import Places, whole_results
from aleator._systems.base import RESULT_FORMAT
from aleator._systems.sheets import Battle, battles_and_notes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._sealed.seal import Seal


class _Written(TypedDict):
    sheet: str
    reports: str


class _BatchData(TypedDict):
    format: int
    method: str
    seed: int | None
    commitment: str | None
    phrases: list[str]
    rows: list[Outcome]
    notes: list[str]
    out: _Written | None
    timing: Timing


def batch(
    sheet: File,
    *,
    out: str | os.PathLike[str] | None = None,
    reports: str | Iterable[str] = "text",
    short: bool = False,
    post_limit: int | None = None,
    page: str | None = None,
    seed: int | None = None,
    secret: Seal | Mapping[str, object] | str | bytes | os.PathLike[str] | None = None,
    phrases: Iterable[str] = (),
    luck: bool = True,
    set: Mapping[str, object] | None = None,
    units: File | Iterable[File] | None = None,
    assume: Mapping[str, object] | None = None,
    worksheet: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Batch:
    """One battle for each row of a CSV or .xlsx sheet: a path, or its bytes. All are checked before any is fought.

    `out` is a new folder, .csv or .xlsx for the results, and `reports` the formats of each battle's own files.
    `short`, `post_limit` and `page` shape those that are posts.
    The profiles in `units` serve as races, with gaps filled from `assume`. Without `luck`, no odds are found.
    """
    started = time.perf_counter()
    plan = Plan(seed=seed, threads=threads, progress=progress)
    formats, phrases = report_formats(reports), tidy_phrases(phrases)
    require_a_post(formats, short, post_limit, page, is_sealed=secret is not None)
    if secret is not None and seed is not None:
        raise ScenarioError("seed: a sealed sheet's dice come from its secret; leave the seed out")
    if secret is None and phrases:
        raise ScenarioError("phrase: only a sealed sheet has phrases; give its secret too")
    sealed = None if secret is None else read_secret(secret)
    battles, notes = battles_and_notes(sheet, set=set, units=units, assume=assume, worksheet=worksheet)

    places = None if out is None else Places.of(Path(out))
    with whole_results(places) if places else nullcontext() as partial:
        with blamed_on_file(sheet):
            if sealed:
                fights = sealed.resolve_sheet(battles, phrases, luck=luck, threads=plan.threads)
            else:
                fights = (
                    on_seeded_dice(
                        each.scenario, _seed_of(plan.seed, at), with_luck=luck, threads=plan.threads
                    )
                    for at, each in enumerate(battles)
                )
            if luck:
                plan.announce(
                    sum(seconds_for(s, usual_trials(s)) for s in {each.scenario for each in battles})
                )
            fought = _one_by_one(battles, fights, progress)
        rows = [outcome_of(battle, report) for battle, report in zip(battles, fought, strict=True)]
        if partial:
            write_results(partial, rows, fought, formats, short, post_limit, page)

    data: _BatchData = {
        "format": RESULT_FORMAT,
        "method": "sealed" if sealed else "dice",
        "seed": None if sealed else plan.seed,
        "commitment": sealed.commitment if sealed else None,
        "phrases": phrases,
        "rows": rows,
        "notes": notes,
        "out": {"sheet": str(places.sheet), "reports": str(places.folder)} if places else None,
        "timing": {"seconds": time.perf_counter() - started},
    }
    return Batch(data, fought)


def _seed_of(seed: int, position: int) -> int:
    """A seed goes by position, so that a title row changes nothing. Excel shows up to 11 digits in full."""
    return int.from_bytes(hashlib.sha256(f"{seed} {position}".encode()).digest()) % 10**11


def _one_by_one(battles: Sequence[Battle], fights: Iterator[Report], progress: bool | None) -> list[Report]:
    reports = []
    with progress_bar(progress, "battles") as update:
        for battle in battles:
            with blamed_on(f"row {battle.row}"):
                reports.append(next(fights))
            update(len(reports), len(battles))
    return reports


class Batch(Result[_BatchData]):
    """Its frame is the results sheet. `reports` has each row's `Report`, in order."""

    def __init__(self, data: _BatchData, reports: list[Report]) -> None:
        super().__init__(data)
        self.reports = reports
        self.seed: int | None = data["seed"]

    def _answer(self) -> str:
        winners = [row["winner"] for row in self._data["rows"]]
        won, held = map(winners.count, SIDES)
        return f"Of {counted(len(winners), 'battle')}, attackers won {won} and defenders {held}."

    def _rows(self) -> Rows:
        return list(map(cells_of, self._data["rows"]))

    def _lines(self) -> Iterable[str]:
        data = self._data
        cells = [["Row", "Battle", "Winner", "Attacker lost", "Defender lost", "Rounds", "Chance"]]
        for row in data["rows"]:
            armies = row["sides"]
            winner = next(
                (armies[side]["name"] for side in SIDES if side == row["winner"]), row["winner"].capitalize()
            )
            losses = (f"{army['losses']:,} of {army['start']:,}" for army in armies.values())
            chance = "" if row["chance"] is None else percent(row["chance"], 1)
            cells.append([str(row["row"]), row["title"], winner, *losses, f"{row['rounds']:,}", chance])
        yield from table(cells if cells[1][-1] else [row[:-1] for row in cells], left=3)
        yield ""
        yield from data["notes"]
        battles = counted(len(data["rows"]), "battle")
        if data["commitment"]:
            yield f"{battles}, sealed by {data['commitment']} and {counted(len(data['phrases']), 'phrase')}."
        else:
            yield f"{battles}, with dice from seed {data['seed']}."
        if data["out"]:
            yield f"Wrote {data['out']['sheet']}, and the reports in {data['out']['reports']}."
        else:
            same = "" if data["commitment"] else f"--seed {data['seed']} "
            yield f"To save these results and a report of each battle, add: {same}--out FOLDER"

    def _plot(self, axes: Axes) -> None:
        from matplotlib.ticker import PercentFormatter

        rows = self._data["rows"]
        for side, offset in zip(SIDES, (-0.2, 0.2), strict=True):
            shares = [row["sides"][side]["losses"] / row["sides"][side]["start"] for row in rows]
            places = [at + offset for at in range(len(rows))]
            axes.barh(places, shares, 0.4, color=COLOURS[side], label=side.capitalize())
        axes.set_yticks(range(len(rows)), [row["title"][:40] for row in rows], parse_math=False)
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel="Share of the army lost")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)

"""`verify` of a campaign's folder: does every turn follow from its orders and its secret?"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from aleator import _core
from aleator._campaign.dice import StepDice, draw_seal, fits_its_seal
from aleator._campaign.folder import Folder, Place, StepData
from aleator._campaign.steps import StoredStep, play_step, rules_of, rulings
from aleator._errors import ScenarioError, quoted
from aleator._render.text import counted, listing, printable
from aleator._result_classes import Report, Rows
from aleator._sealed import verify as reports
from aleator._sealed.dice import Phrases, tidy_phrases
from aleator._sealed.evidence import MismatchError
from aleator._systems.base import RESULT_FORMAT
from aleator._systems.common.desk import Desk, is_a_result
from aleator._systems.common.inbox import Line
from aleator._systems.common.referee import referee_for

_Rules = dict[str, int] | None


def verify(
    report: Report | Mapping[str, object] | Sequence[str] | str | bytes | os.PathLike[str],
    *,
    commitment: str | None = None,
    phrases: Phrases = (),
    max_seconds: float = reports.MAX_SECONDS,
    threads: int | None = None,
) -> reports.Verification:
    """Replays a sealed report: a `Report`, its JSON, a pasted post or Discord's messages, or a file of one.

    Give the `commitment` that was posted beforehand, and any `phrases` that must be among the report's.
    A report that needs more than `max_seconds` is refused. Given a campaign's folder, it replays every turn.
    """
    if not isinstance(report, str | os.PathLike) or not os.path.isdir(report):  # noqa: PTH112 - a post is too long a Path
        return reports.verify(
            report, commitment=commitment, phrases=phrases, max_seconds=max_seconds, threads=threads
        )
    auditor = _Auditor(Folder(report), max_seconds, threads)
    difference = None
    try:
        auditor.check(reports.posted(commitment), tidy_phrases(phrases))
    except MismatchError as error:
        difference = printable(str(error))
    is_whole = all(step["replayed"] for step in auditor.steps[1:])
    status = "failed" if difference else "verified" if is_whole else "other_engine"
    data: Any = {
        "format": RESULT_FORMAT,
        "status": status,
        "ok": status == "verified",
        "difference": difference,
    }
    data |= {
        "kind": "campaign",
        "commitment": auditor.commitment,
        "phrases": auditor.phrases,
        "steps": auditor.steps,
    }
    return Audit(data, None)


class Audit(reports.Verification):
    """Its frame has a row for each step that was found true."""

    def _rows(self) -> Rows:
        steps: Rows = self.to_dict()["steps"]
        return steps

    def _lines(self) -> Iterator[str]:
        steps: list[Any] = list(self._rows())
        if self.status == "failed":
            yield f"FAILED: {self.difference}."
        elif self.ok:
            yield f"Verified: {counted(len(steps) - 1, 'step')} replayed from the orders and the secrets."
        else:
            older = listing(step["step"] for step in steps[1:] if not step["replayed"])
            yield f"Not all replayed. Another engine stored {older}: only the commitments and dice are checked."
        yield ""
        for step in steps:
            yield f"{step['step']}, which posted {step['commitment']}"
            yield from (f"  {printable(act)}" for act in step["gm_acts"])
        yield ""
        if steps and not any(step["gm_acts"] for step in steps):
            yield "No act of the GM's is recorded in these steps."
        if steps and not steps[0]["replayed"]:
            yield "The start was not replayed, since its dice are not sealed, or another engine set it up."
        yield "Compare these commitments with those that were posted, and the stored orders with those that you sent."


class _Auditor:
    def __init__(self, folder: Folder, max_seconds: float, threads: int | None) -> None:
        self._folder = folder
        self._verify = partial(reports.verify, max_seconds=max_seconds, threads=threads)
        self._places = folder.places()
        self.steps: list[dict[str, Any]] = []
        self.phrases: list[str] = []
        self.commitment: str | None = None

    def check(self, commitment: str | None, phrases: Sequence[str]) -> None:
        last = None
        for place in self._places:
            try:
                last = self._check_step(last, StoredStep.read(self._folder, place))
            except (MismatchError, ScenarioError) as error:
                raise MismatchError(f"{place}: {error}") from None
            except (KeyError, TypeError):
                raise MismatchError(f"{place}: its step.json is not as Aleator writes it") from None
        if commitment and commitment not in (step["commitment"] for step in self.steps):
            raise MismatchError(f"no turn has your commitment, {commitment}")
        if missing := [phrase for phrase in phrases if phrase not in self.phrases]:
            raise MismatchError(f"the phrase {quoted(missing[0])} made the dice of no turn")

    def _check_step(self, last: StoredStep | None, stored: StoredStep) -> StoredStep:
        step, due = stored.step, last.next_place() if last else Place(0)
        if stored.place != due:
            raise MismatchError(f"{due}, which comes before it, is missing")
        if not fits_its_seal(step):
            raise MismatchError("its state does not fit its commitment")
        self.commitment = step["seal"]["commitment"]
        self._check_reports(stored)
        is_replayed = self._check_turn(last, stored) if last else _is_the_start(stored)
        acts = list(self._acts(last, stored))
        self.steps.append(
            {"step": str(due), "commitment": self.commitment, "replayed": is_replayed, "gm_acts": acts}
        )
        return stored

    def _check_reports(self, stored: StoredStep) -> None:
        """Another release may have worded them otherwise."""
        step, view, scene = stored.step, stored.system.view, stored.scene
        is_ours = _is_ours(step, stored.system.name)
        for name, data in stored.report_files().items():
            path = self._folder.result(stored.place) / name
            if path.read_bytes() != data if path.is_file() else is_ours:
                raise MismatchError(f"{name} is missing, or is not as it was written")
        told = step["reports"]
        if not stored.progress["finished"] and step["seal"]["commitment"] not in "".join(told["public"]):
            raise MismatchError("its public summary has another commitment")
        due = [
            (view.public(scene), told["public"]),
            *((view.private(scene, seat), text) for seat, text in enumerate(told["private"])),
        ]
        if is_ours and any("\n".join(lines) not in "\n".join(text) for lines, text in due):
            raise MismatchError("its reports do not tell what happened")

    def _check_turn(self, last: StoredStep, stored: StoredStep) -> bool:
        """It tells whether the turn could be replayed. Its dice are checked in any case."""
        step, rules = stored.step, None
        battles = sorted(self._folder.result(stored.place).glob("gm-only/battle-*.json"))
        # The release that played it may have lacked the rules that it was sealed under.
        if (fault := self._false_dice(last, stored, None, battles)) and self._false_dice(
            last, stored, rules := rules_of(stored.system), battles
        ):
            raise MismatchError(fault)
        self.phrases += _desk(last, stored, rules, auto=False)[1].phrases
        # A step that does not say whether the computer played may have gone either way.
        autos = [step["auto"]] if "auto" in step else [False, True]
        ways = product([rules] if rules else [None, rules_of(stored.system)], autos)
        if any(self._replays(last, stored, *way, len(battles)) for way in ways):
            return True
        if _is_ours(step, stored.system.name):
            raise MismatchError("its state does not follow from its orders and dice")
        return False

    def _false_dice(
        self, last: StoredStep, stored: StoredStep, rules: _Rules, battles: Sequence[Path]
    ) -> str:
        _, dice = _desk(last, stored, rules, auto=False)
        if any(dice.roll(run["sides"]) != face for run in stored.step["rolls"] for face in run["faces"]):
            return "its dice do not follow from the secret and the phrases"
        for path in (*battles, *sorted(self._folder.result(stored.place).rglob("battle-*.txt"))):
            found = self._verify(path, commitment=dice.commitment, phrases=dice.phrases)
            if found.status == "failed":
                return f"{path.name}: {found.difference}"
        return ""

    def _replays(self, last: StoredStep, stored: StoredStep, rules: _Rules, auto: bool, battles: int) -> bool:
        desk, dice = _desk(last, stored, rules, auto=auto)
        try:
            played = play_step(last, stored.system, desk, self._folder)
        except ScenarioError:
            return False
        found = _as_stored([played["state"]["game"], dice.rolls, len(dice.fought)])
        if (
            _is_ours(stored.step, stored.system.name)
            and _as_stored(played["events"]) != stored.step["events"]
        ):
            return False
        return found == [stored.step["state"]["game"], stored.step["rolls"], battles]

    def _acts(self, last: StoredStep | None, stored: StoredStep) -> Iterator[str]:
        if last is None and stored.step["seed"] is not None:
            yield "The GM started from a seed, so he knew every secret."
        before = last.step["scenario"] if last else stored.step["scenario"]
        if last and last.system.engine != stored.system.engine:
            before = last.mended().to_dict()
        for path, old, new in _changes(before, stored.step["scenario"]):
            yield f"The GM changed {path} from {old} to {new}."
        results = filter(is_a_result, (Line(**line) for line in stored.step["orders"]))
        yield from (
            f'The GM wrote: "{line.text}"' for line in (*rulings(stored.step, stored.system), *results)
        )
        if stored.step.get("auto"):
            yield "The GM let the computer play whoever sent no orders."
        for undone in self._folder.undone(stored.place):
            is_same = undone["state"] == stored.step["state"]
            yield f"The GM took back {'the same' if is_same else 'another'} result."


def _desk(last: StoredStep, stored: StoredStep, rules: _Rules, *, auto: bool) -> tuple[Desk, StepDice]:
    dice = StepDice(last.step["seal"], rules)
    lines, by_hand = [Line(**line) for line in stored.step["orders"]], stored.step.get("by_hand", False)
    return Desk(last.system.seats(), lines, [], dice, auto=auto, by_hand=by_hand), dice


def _as_stored(value: object) -> object:
    """JSON turns tuples into lists, and keys into text."""
    return json.loads(json.dumps(value))


def _is_ours(step: StepData, system: str) -> bool:
    """Another release may have read the same orders otherwise."""
    return "auto" in step and (step["release"], step["engine"]) == (
        _core.VERSION,
        _core.SYSTEMS[system].engine,
    )


def _is_the_start(stored: StoredStep) -> bool:
    system, step = stored.system, stored.step
    dice = StepDice(draw_seal(step["seed"], Place(-1), rules_of(system)), rules_of(system))
    start = referee_for(system, None, Desk(system.seats(), [], [], dice)).stored()
    if dice.rolls and step["seed"] is None:
        return False
    is_same = _as_stored(start["game"]) == step["state"]["game"]
    if not is_same and _is_ours(step, system.name):
        raise MismatchError("its state is not the scenario's start")
    return is_same


def _changes(old: object, new: object, path: str = "") -> Iterator[tuple[str, str, str]]:
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old or {}, dict) and isinstance(new, dict):
        before: Any = old or {}
        for key in {**before, **new}:
            yield from _changes(before.get(key), new.get(key), f"{path}.{key}")
    elif old != new and path != ".engine":
        before, after = ("the usual" if each is None else quoted(each) for each in (old, new))
        yield path[1:], before, after

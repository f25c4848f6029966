"""One step of a campaign for people: from the last stored step and the orders, to the next and its files."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from aleator import _core
from aleator._campaign.dice import Fought, StepDice, draw_seal
from aleator._campaign.folder import Folder, Place, StepData
from aleator._campaign.report import CampaignReport
from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._render.text import listing, printable
from aleator._scenario.values import choose, squash
from aleator._sealed.claim import engines
from aleator._systems.base import Scenario
from aleator._systems.common.campaign import GM_NAMES, CampaignSystem
from aleator._systems.common.desk import Awaited, Desk
from aleator._systems.common.inbox import Message, lines_of, messages_in
from aleator._systems.common.referee import referee_for
from aleator._systems.common.shapes import Scene
from aleator._systems.load import load


@dataclass
class StoredStep:
    place: Place
    step: StepData
    scenario: Scenario

    @classmethod
    def read(cls, folder: Folder, place: Place) -> StoredStep:
        step = folder.read(place)
        return cls(place, step, load(step["scenario"])._under(step["engine"]))

    @cached_property
    def system(self) -> CampaignSystem:
        return _campaign_system(self.scenario)

    @property
    def progress(self) -> _core._Progress:
        return self.system.progress(self.step["state"]["game"])

    @property
    def scene(self) -> Scene:
        return Scene(self.system.setting(), self.step["state"], self.step["events"])

    def next_place(self) -> Place:
        turn = self.progress["turn"] + 1
        return Place(turn, self.place.part + 1 if turn == self.place.turn else 1)

    def lay_out(self, folder: Folder) -> None:
        seats = self.system.seats()
        idle = Desk(seats, [], [], StepDice(self.step["seal"], _rules(self.system)))
        referee = referee_for(self.system, self.step["state"], idle)
        forms = {}
        for seat, name in [*enumerate(seats), (None, "gm")]:
            examples = [f"  {line}" for line in referee.examples(seat)]
            heading = f"Orders from {'the GM' if seat is None else name} for turn {self.next_place().turn}"
            lines = [
                f"{heading}, one to a line. A line that starts with # is ignored. For example:",
                *examples,
            ]
            forms[f"{_file_name(name)}.txt"] = _text([*(f"# {line}" for line in lines), ""])
        folder.lay_out(self.next_place(), forms)

    def report(self, folder: Folder, reader: str | None, notes: Sequence[str] = ()) -> CampaignReport:
        seats, progress = self.system.seats(), self.progress
        with blamed_on("player"), core_refusals():
            reader = reader and ("gm" if squash(reader) in GM_NAMES else choose(reader, (*seats, "gm")))
        reports = self.step["reports"]
        data: dict[str, object] = {**self.system.heading(), **progress}
        data["winners"] = [seats[seat] for seat in progress["winners"]]
        data |= {"commitment": self.step["seal"]["commitment"], "player": reader}
        if reader in seats:
            data["text"] = reports["private"][seats.index(reader)]
        else:
            data |= {"text": reports["gm" if reader else "public"], "players": seats}
            data |= {"state": self.step["state"], "events": self.step["events"]}
            data |= {
                "result": str(folder.result(self.place)),
                "orders": str(folder.orders(self.next_place())),
            }
        return CampaignReport(data | {"notes": list(notes)}, self.system.view, self.scene)


@dataclass
class NewStep(StoredStep):
    """A step that is not yet stored."""

    fought: list[Fought] = field(default_factory=list)
    awaited: list[Awaited] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def store(self, folder: Folder) -> CampaignReport:
        folder.commit(self.place, self.step, self._files())
        notes = [*self.warnings, f"The reports and the map are in {folder.result(self.place)}."]
        try:
            self.lay_out(folder)
        except OSError as error:
            notes.append(
                f"The turn is stored, but the next order forms could not be written: {error.strerror}."
            )
        if not self.progress["finished"]:
            notes.append(f"Put the next orders in {folder.orders(self.next_place())}.")
        return self.report(folder, None, notes)

    def practice(self, folder: Folder) -> CampaignReport:
        report = self.report(
            folder, "gm", [*self.warnings, "This was a dry run, on practice dice: nothing is stored."]
        )
        report._data |= {
            "stored": False,
            "commitment": None,
            "result": None,
            "orders": str(folder.orders(self.place)),
        }
        if self.awaited:
            report._data |= {
                "waiting": [awaited._asdict() for awaited in self.awaited],
                "text": list(_waiting_lines(self.awaited)),
                "notes": [
                    f"Nothing is stored yet. Add the results to gm.txt in {folder.orders(self.place)}."
                ],
            }
            report._data |= {
                "turn": self.place.turn - 1,
                "finished": False,
                "winners": [],
                "state": None,
                "events": [],
            }
        return report

    def _files(self) -> dict[str, bytes]:
        reports = self.step["reports"]
        files = {"public.txt": _text(reports["public"]), "gm-only/log.txt": _text(reports["gm"])}
        files["map.png"] = self.system.view.picture(self.scene, "png")
        names = [_file_name(name) for name in self.system.seats()]
        files |= {
            f"private/{name}/report.txt": _text(text)
            for name, text in zip(names, reports["private"], strict=True)
        }
        for number, (_, report, seen_by) in enumerate(self.fought, 1):
            data = report._text(self.step["posts"]).encode()
            files[f"gm-only/battle-{number}.json"] = report._text("json").encode()
            places = (
                ["battles"] if len(seen_by) == len(names) else [f"private/{names[seat]}" for seat in seen_by]
            )
            files |= {f"{place}/battle-{number}.txt": data for place in places}
        return files


def first_step(scenario: Scenario, posts: str, seed: int | None) -> NewStep:
    system = _campaign_system(scenario)
    dice = StepDice(draw_seal(seed, Place(-1), _rules(system)), _rules(system))
    desk = Desk(system.seats(), [], [], dice)
    step: StepData = {
        "posts": posts,
        "seed": seed,
        "state": referee_for(system, None, desk).stored(),
        "events": [],
        "orders": [],
    }
    return _told(NewStep(Place(0), step, scenario), desk, None, [])


def next_step(
    last: StoredStep,
    folder: Folder,
    more: Sequence[Message],
    changes: Mapping[str, Any] | None,
    *,
    auto: bool,
    dry_run: bool,
    by_hand: bool,
) -> NewStep:
    place = last.next_place()
    step: StepData = {"posts": last.step["posts"], "seed": last.step["seed"]}
    played = NewStep(place, step, last.scenario.set(changes) if changes else last.scenario)
    if played.system.layout() != last.system.layout():
        raise ScenarioError(
            f"set: {listing(changes or ())} cannot change once a campaign has begun, as its state rests on that;"
            " the GM's own orders may do what you want"
        )

    seats, inbox = played.system.seats(), folder.orders(place)
    messages = list(dict.fromkeys([*messages_in(inbox), *more]))
    lines, complaints = lines_of(
        messages, seats, place.turn, "gm" if played.system.gm_speaks_for_all else None
    )
    rules = _rules(played.system)
    dice = StepDice(draw_seal(None, place, rules) if dry_run else last.step["seal"], rules)
    desk = Desk(seats, lines, complaints, dice, auto=auto, by_hand=by_hand)
    with core_refusals():
        referee = referee_for(played.system, copy.deepcopy(last.step["state"]), desk)
        if played.system.progress(last.step["state"]["game"])["finished"]:
            is_played = referee.reopen()
        elif is_played := auto or desk.has_orders():
            referee.play()
        else:
            desk.settle()
            raise ScenarioError(
                f'{inbox}: there are no orders here; add some, or "pass", or let the computer play with --auto'
            )
    if not is_played:
        more_turns = "" if last.progress["winners"] else ", or play on with --set max_turns=N"
        raise ScenarioError(
            f"{folder.path}: this campaign is over; take back its last turn with undo{more_turns}"
        )
    step |= {
        "state": referee.stored(),
        "events": referee.events,
        "orders": [line._asdict() for line in lines],
    }
    if not desk.awaited:
        desk.close()
    played.fought = dice.fought
    return _told(played, desk, None if dry_run else dice, list((changes or {}).items()))


def _told(played: NewStep, desk: Desk, dice: StepDice | None, changes: Sequence[tuple[str, Any]]) -> NewStep:
    """Adds the next step's seal, and the reports."""
    step, system, view = played.step, played.system, played.system.view
    played.awaited, played.warnings = desk.awaited, desk.warnings
    step |= {"release": _core.VERSION, "engine": system.engine, "scenario": played.scenario.to_dict()}
    step["seal"] = draw_seal(step["seed"], played.place, _rules(system), [step["scenario"], step["state"]])
    scene, progress, seats = played.scene, played.progress, system.seats()

    title = f"{scene.setting['name']}: " + (f"turn {played.place.turn}" if played.place.turn else "the start")
    ending = []
    if progress["finished"]:
        winners = listing(seats[seat] for seat in progress["winners"])
        ending = [
            "",
            f"The campaign is over: won by {winners}." if winners else "The last turn has been played.",
        ]
    public = [
        title,
        "",
        *(f"The GM has changed {path}." for path, _ in changes),
        *view.public(scene),
        *ending,
        "",
    ]
    public += dice.disclosure() if dice else []
    if not progress["finished"]:
        public.append(f"The commitment for the next dice: {step['seal']['commitment']}")
    if step["seed"] is not None:
        public.append("This campaign was started from a seed, so its dice are no secret.")

    def battles(seat: int | None) -> Iterator[str]:
        for number, (name, _, seen_by) in enumerate(played.fought, 1):
            if dice and (seat is None or seat in seen_by):
                yield f"Every die of {name} is in battle-{number}.{'json' if seat is None else 'txt'}."

    log = [f"{title}, for the GM alone", "", *(f"Changed {path} to {value}." for path, value in changes)]
    log += [*view.story(scene), *battles(None), *ending]
    private = [
        [f"{title}, for {name} alone", "", *view.private(scene, seat), *battles(seat), *ending]
        for seat, name in enumerate(seats)
    ]
    step["reports"] = {"public": public, "private": private, "gm": log}
    step["rolls"] = dice.rolls if dice else []
    return played


def _campaign_system(scenario: Scenario) -> CampaignSystem:
    system = scenario._compiled()
    if not isinstance(system, CampaignSystem):
        raise ScenarioError(f'system: "{system.name}" is one battle; name a campaign, such as conquest')
    return system


def _rules(system: CampaignSystem) -> dict[str, int]:
    battles = system.old_battles.get(system.engine, engines())
    return {system.name: system.engine} | {name: battles[name] for name in system.battles}


def _waiting_lines(awaited: Sequence[Awaited]) -> Iterator[str]:
    for title, scenario, example in awaited:
        system = load(scenario)._compiled()
        yield f"Waiting for the result of {title}."
        yield from (
            f"  {line}" for line in system.view.armies(system.describe_record(system.core.resolve(0)))
        )
        yield f"  Enter it like this: {example}"


def _file_name(name: str) -> str:
    """Fit for any system, and the same as the name to `squash`."""
    safe = "-".join(re.findall(r"[^\W_]+", name))
    return f"{safe}_" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe) else safe


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{printable(line).rstrip()}\n" for line in lines).encode()

"""One step of a campaign for people: from the last stored step and the orders, to the next and its files."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from aleator import _core
from aleator._campaign.dice import Fought, StepDice, draw_seal, fits_its_seal
from aleator._campaign.folder import Folder, Place, StepData
from aleator._campaign.report import CampaignReport
from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._render.text import counted, listing, printable
from aleator._scenario.values import choose, squash
from aleator._sealed.claim import engines
from aleator._systems.base import Scenario
from aleator._systems.common.campaign import GM_NAMES, CampaignSystem, file_name
from aleator._systems.common.desk import Awaited, Desk, OrdersRefusedError, is_an_order
from aleator._systems.common.inbox import Line, Message, lines_of, messages_in, without_chat
from aleator._systems.common.referee import Referee, grammar_for, referee_for, referee_of
from aleator._systems.common.shapes import Scene
from aleator._systems.load import load

_PRACTICE_TRIES = 100


class NoOrdersError(OrdersRefusedError):
    pass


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

    def mended(self) -> Scenario:
        """The next step is played under the present rules, unless the scenario names an engine of its own."""
        if self.scenario.engine is None or "engine" in self.step["scenario"]:
            return self.scenario
        return self.scenario.set({"engine": None, **self.system.mended_data(self.step["state"]["game"])})

    def report_files(self) -> dict[str, bytes]:
        reports = self.step["reports"]
        files = {"public.txt": _text(reports["public"]), "gm-only/log.txt": _text(reports["gm"])}
        for name, text in zip(self.system.seats(), reports["private"], strict=True):
            files[f"private/{file_name(name)}/report.txt"] = _text(text)
        return files

    def next_place(self) -> Place:
        turn = self.progress["turn"] + 1
        return Place(turn, self.place.part + 1 if turn == self.place.turn else 1)

    @cached_property
    def referee(self) -> Referee:
        """He has no orders, and tells what the next step takes."""
        idle = Desk(self.system.seats(), [], [], StepDice(self.step["seal"], rules_of(self.system)))
        return referee_for(self.system, copy.deepcopy(self.step["state"]), idle)

    def order_form(self, seat: int) -> list[str]:
        if self.progress["finished"]:
            return []
        turn, lines = self.next_place().turn, list(self.referee.order_form(seat))
        advice = "# Copy this form, and send it to the GM. A line that starts with # is only an example."
        phrase = ["# Any words of your own will help to decide the dice.", "phrase:"]
        return ["", advice, f"Orders for turn {turn}", *lines, *phrase] if lines else []

    def lay_out(self, folder: Folder) -> None:
        forms = {}
        for seat, name in [*enumerate(self.system.seats()), (None, "gm")]:
            examples = [f"  {line}" for line in self.referee.examples(seat)]
            heading = f"Orders from {'the GM' if seat is None else name} for turn {self.next_place().turn}"
            lines = [
                f"{heading}, one to a line. A line that starts with # is ignored. For example:",
                *examples,
            ]
            forms[f"{file_name(name)}.txt"] = _text([*(f"# {line}" for line in lines), ""])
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
    desk: Desk = field(init=False)
    warnings: list[str] = field(default_factory=list)
    mends: list[str] = field(default_factory=list)
    undone: list[StepData] = field(default_factory=list)
    """These were played in its place before, and taken back."""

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
        report = self.report(folder, None, notes)
        report._warnings = self.warnings
        return report

    def practice(self, folder: Folder) -> CampaignReport:
        report = self.report(
            folder, "gm", [*self.warnings, "This was a dry run, on practice dice: nothing is stored."]
        )
        report._desk = self.desk
        report._data |= {
            "stored": False,
            "commitment": None,
            "result": None,
            "orders": str(folder.orders(self.place)),
            "readings": self.desk.readings(),
        }
        if self.desk.awaited:
            report._data |= {
                "waiting": [awaited._asdict() for awaited in self.desk.awaited],
                "text": list(_waiting_lines(self.desk.awaited)),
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
        files = self.report_files() | {"map.png": self.system.view.picture(self.scene, "png")}
        names = [file_name(name) for name in self.system.seats()]
        for number, (_, report, seen_by) in enumerate(self.fought, 1):
            posts = {
                f"battle-{number}{'-short' * short}.txt": report._text(self.step["posts"], short).encode()
                for short in (False, True)
            }
            files[f"gm-only/battle-{number}.json"] = report._text("json").encode()
            places = (
                ["battles"] if len(seen_by) == len(names) else [f"private/{names[seat]}" for seat in seen_by]
            )
            files |= {f"{place}/{name}": data for place in places for name, data in posts.items()}
        for seat, player in enumerate(names):
            close_ups = self.system.view.close_ups(self.scene, seat)
            files |= {f"private/{player}/{name}": data for name, data in close_ups.items()}
        return files


class _Change(NamedTuple):
    path: str
    before: Scenario
    after: Scenario
    typed: object

    def values(self) -> str:
        new = self.after.get(self.path)
        try:
            old = self.before.get(self.path)
        except ScenarioError:
            old = None
        return ("" if old is None else f" from {quoted(old)}") + f" to {quoted(new)}"


def first_step(scenario: Scenario, posts: str, seed: int | None) -> NewStep:
    system = _campaign_system(scenario)
    dice = StepDice(draw_seal(seed, Place(-1), rules_of(system)), rules_of(system))
    desk = Desk(system.seats(), [], [], dice)
    step: StepData = {
        "posts": posts,
        "seed": seed,
        "state": referee_for(system, None, desk).stored(),
        "events": [],
        "orders": [],
        "auto": False,
    }
    return _told(NewStep(Place(0), step, scenario), desk, None, [], False)


def next_step(
    last: StoredStep,
    folder: Folder,
    more: Sequence[Message],
    changes: Mapping[str, Any] | None,
    *,
    auto: bool,
    dry_run: bool,
    by_hand: bool,
    announce: bool = False,
) -> NewStep:
    if not fits_its_seal(last.step):
        raise ScenarioError(
            f"{folder.result(last.place)}: this state does not fit the commitment that was posted with it;"
            " put back a copy, or use: aleator campaign undo"
        )
    place = last.next_place()
    step: StepData = {"posts": last.step["posts"], "seed": last.step["seed"]}
    mended = last.mended()
    scenario = mended.set(changes) if changes else mended
    system = _campaign_system(scenario)
    if system.layout() != last.system.layout():
        raise ScenarioError(
            f"set: {listing(changes or ())} cannot change once a campaign has begun, as its state rests on that;"
            " the GM's own orders may do what you want"
        )

    seats, inbox = system.seats(), folder.orders(place)
    messages = list(dict.fromkeys([*messages_in(inbox), *more]))
    lines, complaints = lines_of(messages, seats, place.turn, "gm" if system.gm_speaks_for_all else None)
    lines = without_chat(lines, seats, grammar_for(system).fits)
    rules = rules_of(system)
    changed = [_Change(path, mended, scenario, value) for path, value in (changes or {}).items()]

    def play(*, is_sealed: bool) -> NewStep:
        dice = StepDice(last.step["seal"] if is_sealed else draw_seal(None, place, rules), rules)
        desk = Desk(seats, lines, complaints, dice, auto=auto, by_hand=by_hand)
        played = NewStep(place, {**step}, referee_of(system).reseated(scenario, last.step["state"], desk))
        played.undone = [] if dry_run else folder.undone(place)
        played.step |= play_step(last, played.system, desk, folder)
        played.step |= {"orders": [line._asdict() for line in lines], "auto": auto, "by_hand": by_hand}
        played.fought = dice.fought
        played.mends = [
            line
            for engine, lines in system.mends.items()
            if last.system.engine < engine <= system.engine
            for line in lines
        ]
        return _told(played, desk, None if dry_run else dice, changed, announce)

    if not (dry_run and by_hand):
        return play(is_sealed=not dry_run)
    # The dice may decide who fights whom, so the GM must be asked for the real battles. Once he has entered them
    # all, the rest of the turn is still shown on practice dice.
    if (real := play(is_sealed=True)).desk.awaited:
        return real
    for _ in range(_PRACTICE_TRIES):
        with suppress(OrdersRefusedError):
            if not (practice := play(is_sealed=False)).desk.awaited:
                return practice
    raise ScenarioError(
        "The results are in order, but practice dice give other battles, so there is no dry run."
    )


def play_step(last: StoredStep, system: CampaignSystem, desk: Desk, folder: Folder) -> StepData:
    """It gives the state and the events that follow from the orders on the desk."""
    inbox = folder.orders(last.next_place())
    with core_refusals():
        referee = referee_for(system, copy.deepcopy(last.step["state"]), desk)
        if system.progress(last.step["state"]["game"])["finished"]:
            is_played = referee.reopen()
        elif is_played := desk.auto or referee.has_orders():
            referee.play()
        else:
            desk.settle()
            raise NoOrdersError(
                f'{inbox}: there are no orders here; add some, or "pass", or let the computer play with --auto',
                desk,
            )
    if not is_played:
        more_turns = "" if last.progress["winners"] else ", or play on with --set max_turns=N"
        raise ScenarioError(
            f"{folder.path}: this campaign is over; take back its last turn with undo{more_turns}"
        )
    step: StepData = {"state": referee.stored(), "events": referee.events}
    if not desk.awaited:
        desk.close()
    return step


def rulings(step: StepData, system: CampaignSystem) -> list[Line]:
    """These are the GM's own orders. He has none where he types everybody's."""
    lines = (Line(**line) for line in step["orders"] if line["seat"] is None)
    return [line for line in lines if is_an_order(line) and not system.gm_speaks_for_all]


def _told(
    played: NewStep, desk: Desk, dice: StepDice | None, changes: Sequence[_Change], announce: bool
) -> NewStep:
    """Adds the next step's seal, and the reports."""
    step, system, view = played.step, played.system, played.system.view
    played.desk = desk
    played.warnings = [*desk.guesses(), *desk.warnings]
    step |= {"release": _core.VERSION, "engine": system.engine, "scenario": played.scenario.to_dict()}
    kept = played.undone[-1]["seal"] if played.undone else None
    step["seal"] = draw_seal(
        step["seed"], played.place, rules_of(system), [step["scenario"], step["state"]], kept
    )
    if kept and kept["commitment"] != step["seal"]["commitment"]:
        is_mended = played.undone[-1]["engine"] != system.engine
        why = (
            "This turn is now played under mended rules"
            if is_mended
            else "This is not the result that was taken back"
        )
        played.warnings.append(
            f"{why}, so its commitment is new, as every later turn's will be,"
            " and their dice will differ. Post the new commitment."
        )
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
        *["Aleator's rules have been mended, and the campaign goes on under them:"] * bool(played.mends),
        *(f"  {line}" for line in played.mends),
        *(f"The GM has changed {each.path}{each.values() if announce else ''}." for each in changes),
        *_acts(played),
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

    log = [f"{title}, for the GM alone", "", *(f"Changed {each.path} to {each.typed}." for each in changes)]
    log += [*view.story(scene), *battles(None), *ending]
    private = [
        [
            f"{title}, for {name} alone",
            "",
            *view.private(scene, seat),
            *battles(seat),
            *ending,
            *played.order_form(seat),
        ]
        for seat, name in enumerate(seats)
    ]
    step["reports"] = {"public": public, "private": private, "gm": log}
    step["rolls"] = dice.rolls if dice else []
    return played


def _acts(played: NewStep) -> Iterator[str]:
    """Everyone is told that the GM has acted, but not how. The views tell of the results that he entered."""
    if lines := rulings(played.step, played.system):
        yield f"The GM has acted this turn, with {counted(len(lines), 'ruling')}."
    if any(each["state"] != played.step["state"] for each in played.undone):
        yield "The GM took this turn back, and it has now gone otherwise."


def _campaign_system(scenario: Scenario) -> CampaignSystem:
    system = scenario._compiled()
    if not isinstance(system, CampaignSystem):
        raise ScenarioError(f'system: "{system.name}" is one battle; name a campaign, such as conquest')
    return system


def rules_of(system: CampaignSystem) -> dict[str, int]:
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


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{printable(line).rstrip()}\n" for line in lines).encode()

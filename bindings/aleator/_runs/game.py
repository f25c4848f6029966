"""A game that is played step by step, and any position from which odds can be found."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._result_classes import Position, Report
from aleator._results.shapes import DiceSource, ReportData
from aleator._scenario import options as _options
from aleator._scenario.values import choose
from aleator._systems.base import NO_SEAT, Changes, Scenario, System
from aleator._systems.load import Effort, Play, Source, load_changed
from aleator._systems.play import WAYS
from aleator._systems.stepper import COMPUTER, END, Roll, Stepper, Turn, stepper_for

Policy = Callable[[dict[str, Any], list[str]], str]
"""It is given a seat's view and its legal actions, and returns an action."""

_MOST_POLICY_ACTIONS = 10_000


def game(
    scenario: Source,
    *,
    seed: int | None = None,
    set: Changes | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
) -> Game:
    """Starts a DBA battle or a campaign, to be played one action at a time."""
    loaded, seed = load_changed(scenario, set, play, effort), _options.seed(seed)
    return Game(loaded, seed, _core.TrialDice(seed, 0), _core.TrialDice(seed, 1))


def with_policies(scenario: Scenario, policies: Mapping[str, Policy]) -> System:
    """The scenario's system, in whose trials these policies play their seats."""
    host = Game(scenario, 0, _core.TrialDice(0, 0), _core.TrialDice(0, 1))
    return host._on_course(scenario._compiled(), policies, None, NO_SEAT)


def stepper_of(system: System) -> Stepper:
    if (stepper := stepper_for(system)) is None:
        raise ScenarioError(
            f"system: {system.name} has no decisions to take; use resolve, or replay(...).at(round)"
        )
    return stepper


class Game(Position):
    """A game in progress. Whatever raises an error leaves it as it was."""

    def __init__(self, scenario: Scenario, seed: int | None, dice: Roll, players_dice: Roll) -> None:
        self.scenario, self.seed = scenario, seed
        self._stepper = stepper_of(scenario._compiled())
        self.seats = self._stepper.system.seats()
        self._dice, self._players_dice = dice, players_dice
        self._turns: tuple[Turn, ...] = (self._stepper.start(dice),)
        self._enter(self._turns[0].match.copy())
        self._play_to_a_choice()

    @property
    def over(self) -> bool:
        return self._match.progress()["finished"]

    @property
    def rounds(self) -> int:
        """How many bounds or turns are complete."""
        return self._match.progress()["turn"]

    @property
    def to_move(self) -> str | None:
        """The seat whose decision is pending."""
        return None if self.over else self.seats[self._match.pending()["seat"]]

    @property
    def winner(self) -> str | None:
        """As in its report, and None until the game is over."""
        return self.report().winner if self.over else None

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """All that a seat may know. It is the seat to move, unless another is named."""
        with blamed_on("seat"), core_refusals():
            name = choose(seat or self.to_move or self.seats[0], tuple(self.seats))
        own = (
            {"ask": self._match.pending()["ask"], "gathered": list(self._gathered)}
            if name == self.to_move
            else {}
        )
        return copy.deepcopy({**self._stepper.view(self._match, self.seats.index(name)), "seat": name, **own})

    def actions(self) -> list[str]:
        """Some legal actions, as text. `apply` takes any other legal one too."""
        return [] if self.over else self._stepper.actions(self._match, self._gathered)

    def apply(self, action: str) -> None:
        """Takes one action, or several on separate lines."""
        self._whole(lambda game: game._apply(action))

    def advance(self, play: str | Policy | None = None) -> None:
        """The computer takes this decision: by "script", by "search", or as the scenario says. A policy takes one action."""
        self._whole(lambda game: game._advance(play))

    def copy(self) -> Self:
        """The copy has the same dice to come."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._match, other._dice, other._players_dice = (
            self._match.copy(),
            copy.copy(self._dice),
            copy.copy(self._players_dice),
        )
        return other

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def report(self) -> Report:
        """The umpire's report of every whole bound or turn so far, which shows what is hidden."""
        system = self._stepper.system
        source: DiceSource = {"method": "game", "seed": self.seed}
        story: ReportData = system.describe_record(copy.deepcopy(self._stepper.record(self._turns)))
        return Report({**system.heading(), **source, **story}, system.view, self.copy()._after)

    def __repr__(self) -> str:
        system = self._stepper.system
        now = f"over, and the winner is {self.winner}" if self.over else f"{self.to_move} to move"
        return f"A game of {system.name}, after {self.rounds} {system.view.round_unit}: {now}."

    def _after(self, rounds: int) -> Game:
        """The game as it stood then, with fresh dice."""
        last = len(self._turns) - 1
        at = next(
            (at for at, turn in enumerate(self._turns) if turn.match.progress()["turn"] >= rounds), last
        )
        then = self.copy()
        then._turns = self._turns[: (last if rounds >= self.rounds else at) + 1]
        then._dice, then._players_dice = (
            _core.TrialDice(self.seed or 0, 2 * at + stream) for stream in (2, 3)
        )
        then._enter(then._turns[-1].match.copy())
        then._play_to_a_choice()
        then._is_between_turns = True
        return then

    def _chances(self, trials: int | None) -> dict[str, float]:
        system = self._onward(self._stepper.system, {}, as_umpire=True)
        trials = trials or min(max(system.core.default_trials() // 100, 20), 200)
        found = system.core.simulation(self.seed or 0, trials, None).run(_options.threads(None), None)
        return {"trials": trials} | {name: chance["p"] for name, chance in system.chances(found).items()}

    def _onward(self, system: System, policies: Mapping[str, Policy], *, as_umpire: bool = False) -> System:
        seat = NO_SEAT if as_umpire or self.over else self._match.pending()["seat"]
        return self._on_course(system, policies, self._match.copy(), seat)

    def _on_course(self, system: System, policies: Mapping[str, Policy], start: object, seat: int) -> System:
        """Its trials begin at `start`, if that is not None, and these policies play their seats."""

        def guest(match: _core.Match, roll: Roll) -> _core.Match:
            visit = self.copy()
            visit._turns, visit._dice, visit._players_dice = (), roll, roll
            visit._enter(match)
            visit._play_question(policies[self.seats[match.pending()["seat"]]])
            return visit._match

        with blamed_on("play"), core_refusals():
            policies = {choose(name, tuple(self.seats)): policy for name, policy in policies.items()}
        guests = sum(1 << self.seats.index(name) for name in policies)
        onward = system.with_core(system.core.taking(start, seat, self._is_between_turns, guests, guest))
        onward.guests = tuple(policies)
        return onward

    def _play_question(self, policy: Policy) -> None:
        if self._match.pending()["ask"] not in self._stepper.choices:
            self._note(self._match.script(self._dice, self._players_dice))
            return
        for _ in range(_MOST_POLICY_ACTIONS):
            self._advance(policy)
            if not self._gathered:
                return
        raise ScenarioError(
            f'play: the policy has given {_MOST_POLICY_ACTIONS:,} orders at once; it must "end" them'
        )

    def _enter(self, match: _core.Match) -> None:
        self._match, self._played = match, match.progress()["turn"]
        self._logs: tuple[object, ...] = ()
        self._gathered: tuple[str, ...] = ()
        self._is_between_turns = False

    def _whole(self, step: Callable[[Game], None]) -> None:
        changed = self.copy()
        step(changed)
        changed._is_between_turns = False
        vars(self).update(vars(changed))

    def _refuse_if_over(self) -> None:
        if self.over:
            raise ScenarioError(
                "action: the game is over; start another, or keep a copy() from before its end"
            )

    def _apply(self, action: object) -> None:
        lines = (
            [line.strip() for line in action.splitlines() if line.strip()] if isinstance(action, str) else []
        )
        if not lines:
            raise ScenarioError(
                f"action: {quoted(action)} is not one; give one of actions(), or any order as text"
            )
        for at, line in enumerate(lines, 1):
            self._refuse_if_over()
            try:
                self._take(line, is_last=at == len(lines))
            except ValueError as error:
                raise ScenarioError(f"action: {quoted(line)}: {error}") from None

    def _take(self, line: str, *, is_last: bool) -> None:
        match, stepper = self._match, self._stepper
        if line.lower() == COMPUTER:
            self._advance(None)
        elif match.pending()["ask"] not in stepper.gathers:
            self._answer([line])
        elif line.lower() in (END, "pass"):
            self._answer(self._gathered)
        else:
            self._gathered += (line,)
            # Orders that come together may be legal only together.
            if is_last:
                stepper.legal(match, self._gathered)

    def _answer(self, lines: Sequence[str]) -> None:
        self._note(self._match.apply(self._stepper.legal(self._match, lines), self._dice))
        self._play_to_a_choice()

    def _advance(self, play: str | Policy | None) -> None:
        self._refuse_if_over()
        if callable(play):
            view, actions = self.view(), self.actions()
            try:
                action = play(view, actions)
            except Exception as error:
                raise ScenarioError(
                    f"play: the policy for {self.to_move} raised {error!r}; mend the policy"
                ) from error
            with blamed_on(f"play: the policy for {self.to_move}"):
                self._apply(action)
        elif self._gathered:
            self._answer(self._gathered)
        else:
            with blamed_on("play"), core_refusals():
                how = None if play is None else choose(play, WAYS)
            self._note(self._stepper.decide(self._match, how, self._dice, self._players_dice))
            self._play_to_a_choice()

    def _play_to_a_choice(self) -> None:
        while not self.over and self._match.pending()["ask"] not in self._stepper.choices:
            self._note(self._match.script(self._dice, self._players_dice))

    def _note(self, log: object) -> None:
        self._logs, self._gathered = (*self._logs, log), ()
        if self.over or self.rounds != self._played:
            self._turns += (Turn(self._logs, self._match.copy()),)
            self._logs, self._played = (), self.rounds

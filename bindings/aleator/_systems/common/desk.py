"""What a referee has to hand for one step: the orders, the dice, and a way to fight battles."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypedDict

from aleator._errors import ScenarioError, quoted
from aleator._render.text import counted, printable
from aleator._systems.common.blanks import Form
from aleator._systems.common.chat import plain
from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.inbox import Complaint, Line

_PHRASE = re.compile(r"(?:my )?phrase(?: is)?[: ]+(.+)", re.I)
_PASS = re.compile(r"(?:i )?(?:pass|no orders|do nothing|nothing|none)\W*", re.I)
_RESULT = re.compile(r"result (?:of |at |in |for )?(.+?) ?: ?(.+)", re.I)


class SealedDice(Protocol):
    def add_phrase(self, text: str) -> None:
        """Every phrase is added before the first roll."""

    def roll(self, sides: int) -> int:
        """A die for the rules."""

    def players_roll(self, sides: int) -> int:
        """A die for a computer player's choices, which never shifts the rules' dice."""

    def fight(self, title: str, scenario: Mapping[str, object], seen_by: Iterable[int]) -> Any:
        """Fights a battle, and gives its report's JSON. These seats get a report that they can verify."""


class Awaited(NamedTuple):
    title: str
    scenario: Mapping[str, object]
    example: str


def is_a_result(line: Line) -> bool:
    return not line.is_skipped and bool(_RESULT.fullmatch(line.text))


def is_an_order(line: Line) -> bool:
    is_other = any(pattern.fullmatch(line.text) for pattern in (_PASS, _PHRASE, _RESULT))
    return not (is_other or line.is_skipped)


class Reading(TypedDict):
    player: str
    line: str
    read_as: list[str]
    """It is empty if the line was skipped."""


class Finding(NamedTuple):
    """What became of one line."""

    line: Line
    read_as: list[str]
    is_guess: bool
    faults: list[str]


class OrdersRefusedError(ScenarioError):
    """The desk that refused them can say what became of each line."""

    def __init__(self, message: str, desk: "Desk") -> None:
        super().__init__(message)
        self.desk = desk

    def __reduce__(self) -> tuple[type[ScenarioError], tuple[object, ...]]:
        return ScenarioError, self.args


class Desk:
    def __init__(
        self,
        seats: Sequence[str],
        lines: Sequence[Line],
        complaints: Sequence[Complaint],
        dice: SealedDice,
        *,
        auto: bool = False,
        by_hand: bool = False,
    ) -> None:
        self.seats = seats
        """These are the players as the step begins."""

        self.auto = auto
        self.by_hand = by_hand
        """The GM wants to enter this step's battles, and not to have them fought."""

        self.orders: list[Line] = []
        """All lines but phrases, results and passes."""

        self.warnings: list[str] = []
        self.awaited: list[Awaited] = []
        self.forms: list[Form] = []
        """Each enters the result of a battle that is awaited."""

        self.roll, self.players_roll, self.fight = dice.roll, dice.players_roll, dice.fight
        self._add_phrase = dice.add_phrase
        self._complaints = [((-1, 0), f"{line.place}: {why}") for line, why in complaints]
        self._strays = complaints
        self._faults: dict[str, list[str]] = {}
        self._positions = {line.place: at for at, line in enumerate(lines)}
        self._results: dict[str, Line] = {}
        self._passed: set[int | None] = set()
        self._heard: set[int | None] = set()
        self._read_as: dict[Line, list[str]] = {}
        self._understood: set[str] = set()
        self._guessed: set[Line] = set()
        for line in sorted(lines, key=self._rank):
            self._read_as[line] = [] if line.is_skipped else [plain(line.text)]
            if not line.is_skipped:
                self._sort(line)

    def read_as(self, line: Line, orders: Iterable[str], *, is_guess: bool) -> None:
        """A referee gives the line's orders in standard wording."""
        self._read_as[line] = list(orders)
        self._understood.add(line.place)
        if is_guess:
            self._guessed.add(line)

    def readings(self) -> list[Reading]:
        return [
            {
                "player": "gm" if line.seat is None else self.seats[line.seat],
                "line": line.typed,
                "read_as": orders,
            }
            for line, orders in self._read_as.items()
        ]

    def findings(self) -> Iterator[Finding]:
        yield from (Finding(line, [], False, [why]) for line, why in self._strays)
        for line, orders in self._read_as.items():
            faults = [] if line.is_skipped else self._faults.get(line.place, [])
            is_read = line.place in self._understood or not faults
            yield Finding(line, orders if is_read else [], line in self._guessed, faults)

    def guesses(self) -> Iterator[str]:
        """These tell the GM of each line that was skipped, or whose meaning was guessed."""
        for line, orders in self._read_as.items():
            if line in self._guessed or not orders:
                fate = f"was read as: {'; '.join(orders)}" if orders else "was skipped."
                yield f'{self._whose(line)}: "{line.text}" {fate}'

    def _whose(self, line: Line) -> str:
        return "The GM" if line.seat is None else self.seats[line.seat]

    def orders_of(self, seat: int | None) -> list[Line]:
        return [line for line in self.orders if line.seat == seat]

    def is_silent(self, seat: int) -> bool:
        """A player who passes is not silent, and one who sent only a phrase is."""
        return seat not in self._heard

    def has_passed(self, seat: int | None) -> bool:
        return seat in self._passed

    def computer_plays(self, seat: int) -> bool:
        return self.auto and self.is_silent(seat)

    def has_orders(self) -> bool:
        return bool(self._heard)

    @contextmanager
    def reading(self, line: Line) -> Iterator[None]:
        """Keeps any `OrderError` for `settle`, so that every bad order is reported at once."""
        try:
            yield
        except OrderError as error:
            self.refuse(line, str(error))

    def refuse(self, line: Line, why: str) -> None:
        self._faults.setdefault(line.place, []).append(why)
        self._complaints.append(
            (self._rank(line), f"{self._whose(line)} ({line.place}): {quoted(line.text)}: {why}")
        )

    def settle(self) -> None:
        if self._complaints:
            listed = "".join(f"\n  {printable(text)}" for _, text in sorted(self._complaints))
            bad = counted(len(self._complaints), "order")
            raise OrdersRefusedError(f"{bad} cannot be carried out, so nothing was changed:{listed}", self)

    def entered(self, name: str) -> Line | None:
        """What the GM wrote after `result NAME:`. Each is given once."""
        typed = next((typed for typed in self._results if Names("battle", {name: True}).get(typed)), None)
        return None if typed is None else self._results.pop(typed)

    def results(self) -> list[Line]:
        """In place of `entered`: every result, as "NAME: what the GM wrote"."""
        taken, self._results = self._results, {}
        return [line._replace(text=f"{name.rstrip()}: {line.text}") for name, line in taken.items()]

    def wait_for(self, title: str, scenario: Mapping[str, object], example: str, form: Form) -> None:
        """The step is not stored. The GM is shown this battle, and the line that would enter its result."""
        self.awaited.append(Awaited(title, scenario, example))
        self.forms.append(form)

    def close(self) -> None:
        for line in self._results.values():
            self.refuse(line, "this step has no such battle; a dry run lists those that it has")
        self.settle()

    def _rank(self, line: Line) -> tuple[int, int]:
        return len(self.seats) if line.seat is None else line.seat, self._positions[line.place]

    def _sort(self, line: Line) -> None:
        if found := _PHRASE.fullmatch(line.text):
            try:
                self._add_phrase(found[1])
            except ScenarioError as error:
                self.refuse(line, str(error))
            return
        self._heard.add(line.seat)
        if found := _RESULT.fullmatch(line.text):
            name = found[1]
            while name in self._results:
                name += " "  # Two battles can be fought in one place.
            if line.seat is None:
                self._results[name] = line._replace(text=found[2])
            else:
                self.refuse(line, "only the GM enters results; put this line in gm.txt")
        elif not _PASS.fullmatch(line.text):
            self.orders.append(line)
        elif self.orders and self.orders[-1].seat == line.seat and self.orders[-1].text.endswith(":"):
            self.orders.append(line._replace(text="pass"))  # It speaks only for the heading above it.
        else:
            self._passed.add(line.seat)

"""A player's orders, as he types them. Each becomes a standing answer to one of the rules' questions."""

import re
from collections.abc import Callable
from typing import Any

from aleator import _core
from aleator._campaign.wording import Grammar, Names, OrderError, amount
from aleator._emperors.lists import TROOPS, VETERANS, counts_in, veteran_named
from aleator._emperors.names import NOBODY, NOWHERE, Cast, season_of
from aleator._errors import quoted
from aleator._show.text import listing
from aleator._system import Json

Orders = dict[str, Any]

LASTING = ("downgrade", "restoration", "next downgrade", "next restoration", "list", "ask")
"""The rest lapse with the season."""

_OR = re.compile(r",? (?:or else|or|else|otherwise) ", re.I)
_ANYWAY = r"(?P<anyway>,? anyway)?"
_HOLD = r"(?:hold|stay|wait|rest|remain)(?: put| here| position)?"


class Writer:
    """Whose orders these are, and the game as he sees it."""

    def __init__(self, setting: Json, umpire: _core.EmperorsGame, seat: int) -> None:
        self.setting, self.umpire, self.seat = setting, umpire, seat
        self.game = umpire.state()
        self.player = self.game["players"][seat]
        self.cast = Cast(setting, self.game)
        self.areas = Names.numbered("area", self.cast.areas)
        self.players = Names(
            "player",
            {seat["name"]: at for at, seat in enumerate(setting["seats"])}
            | {name: at for at, name in enumerate(self.cast.players)},
        )

    def area(self, typed: str) -> int:
        if typed.lower() in {"rome", "italy"} and self.areas.get(typed) is None:
            return int(self.setting["rome"])
        return self.areas[typed]

    def require_army(self) -> None:
        if self.player["role"] != "commander":
            raise OrderError(
                "you have no army on the map now, and your raids are drawn for you; leave this out"
            )

    def require_unmoved(self) -> None:
        self.require_army()
        if self.player["has_moved"]:
            raise OrderError("you have had your move this season; send this with the next season's orders")

    def require_undeclared(self, phase: str) -> None:
        """`phase` is the last in which the order can be given."""
        self.require_army()
        game, phases = self.game, ("rebellion", "allegiance")
        if self.seat == game["emperor"]:
            raise OrderError("the emperor declares nothing; leave this out")
        is_past = game["phase"] == phase and game["order"].index(self.seat) < game["next"]
        if is_past or game["phase"] not in phases[: phases.index(phase) + 1] or self.seat == game["usurper"]:
            if game["usurper"] == NOBODY:
                raise OrderError("your turn to declare has passed; declare next season")
            usurper = self.cast.players[game["usurper"]]
            if game["phase"] == "allegiance" and phase == "rebellion" and self.seat != game["usurper"]:
                raise OrderError(
                    f'{usurper} is the usurper, and there can be only one; write "join" or "loyal"'
                )
            raise OrderError(f"your side is fixed until {usurper} or the emperor falls; leave this out")

    def require_morale(self, anyway: str, instead: str) -> None:
        if self.player["army"]["morale"] == 1 and not anyway:
            raise OrderError(
                "this costs your last point of morale, so the army would kill you;"
                f' {instead}, or end the order with "anyway"'
            )

    def require_emperor(self) -> None:
        self.require_army()
        if self.seat != self.game["emperor"]:
            raise OrderError("only the emperor gives this order; leave it out")
        if not self.game["raids"]:
            raise OrderError("there is no raid this season; leave this out")


def _require(objection: str) -> None:
    if objection:
        raise OrderError(objection)


def _counts(text: str) -> list[int]:
    try:
        return counts_in(text)
    except ValueError as error:
        raise OrderError(str(error)) from None


GRAMMAR: Grammar[Orders] = Grammar()


@GRAMMAR.form(
    "usurp",
    r"usurp(?: the throne)?|claim the throne|declare(?: myself| himself)?(?: usurper| emperor| rebellion)?",
)
def _usurp(writer: Writer) -> Orders:
    writer.require_undeclared("rebellion")
    return {"rebellion": True}


@GRAMMAR.form("rebel", r"rebel|revolt")
def _rebel(writer: Writer) -> Orders:
    return {"rebellion": True} | _loyal(writer, "the usurper")


@GRAMMAR.form(
    "loyal", r"(?:stay |remain |am |be )?loyal(?: to <leader>)?", r"(?:join|support|back|side with) <leader>"
)
def _loyal(writer: Writer, leader: str = "the emperor") -> Orders:
    """A player may say again which side he is on."""
    writer.require_army()
    game = writer.game
    side: bool | list[int]
    if re.fullmatch(r"(?i)(the |any )?(usurper|rebels?|rebellion|emperor)", leader):
        rebels = side = not leader.lower().endswith("emperor")
    else:
        side = [writer.players[name] for name in _OR.split(leader)]
        rebels = game["usurper"] in side
        if game["usurper"] != NOBODY and not rebels and game["emperor"] not in side:
            leaders = listing(writer.cast.players[game[key]] for key in ("emperor", "usurper"))
            raise OrderError(f"the leaders are {leaders}; name one")
    if game["usurper"] == NOBODY or rebels != writer.player["is_rebel"]:
        writer.require_undeclared("allegiance")
    return {"allegiance": side}


@GRAMMAR.form("join Galba", r"join")
def _join(writer: Writer) -> Orders:
    return _loyal(writer, "the usurper")


@GRAMMAR.form("hold", _HOLD + r"(?: in <area>)?")
def _hold(writer: Writer, area: str = "") -> Orders:
    writer.require_unmoved()
    if area and writer.area(area) != writer.player["area"]:
        raise OrderError(
            f'you are in {writer.cast.areas[writer.player["area"]]}; write "hold", or "move to" an area'
        )
    return {"move": [[NOWHERE, NOWHERE]]}


@GRAMMAR.form(
    "move to Narbonensis",
    r"(?:move|march|sail|go|advance|attack|invade)(?: to| on| into)? <routes>" + _ANYWAY,
)
def _move(writer: Writer, routes: str, anyway: str = "") -> Orders:
    return _routes(writer, routes, anyway, _plain_route)


@GRAMMAR.form(
    "force march to Italia via Narbonensis", r"forced?[ -]?march(?: to| on| into)? <routes>" + _ANYWAY
)
def _force_march(writer: Writer, routes: str, anyway: str = "") -> Orders:
    return _routes(writer, routes, anyway, _forced_route)


def _routes(writer: Writer, routes: str, anyway: str, read: Callable[[Writer, str], list[int]]) -> Orders:
    """The first that is open, when his turn comes, is taken."""
    writer.require_unmoved()
    found = []
    for text in _OR.split(routes):
        route = (
            [NOWHERE, NOWHERE]
            if re.fullmatch(_HOLD, text, re.I)
            else read(writer, re.sub(r"(?i)^to ", "", text))
        )
        _require(writer.umpire.route_objection(writer.seat, *route))
        if writer.umpire.move_cost(*route):
            writer.require_morale(anyway, "hold")
        found.append(route)
    return {"move": found}


def _ways(writer: Writer, to: int) -> list[int]:
    return [
        via
        for via in range(len(writer.cast.areas))
        if not writer.umpire.route_objection(writer.seat, via, to)
    ]


def _plain_route(writer: Writer, text: str) -> list[int]:
    if re.search(r"(?i) (via|through|then) ", text) and writer.areas.get(text) is None:
        raise OrderError(
            'two areas need a forced march, which costs a point of morale; write "force march to AREA via AREA"'
        )
    to, names = writer.area(text), writer.cast.areas
    if to == writer.player["area"]:
        raise OrderError(f'you are in {names[to]} already; write "hold"')
    if (objection := writer.umpire.route_objection(writer.seat, NOWHERE, to)) and (ways := _ways(writer, to)):
        raise OrderError(
            f'{objection}. For a point of morale, write "force march to {names[to]} via {names[ways[0]]}"'
        )
    return [NOWHERE, to]


def _forced_route(writer: Writer, text: str) -> list[int]:
    if found := re.fullmatch(
        r"(?i)(?P<to>.+?),? (?:via|through|by way of) (?P<via>.+)", text
    ) or re.fullmatch(
        r"(?i)(?:via |through )?(?P<via>.+?)(?:,? (?:and )?then(?: to)?| to|,) (?P<to>.+)", text
    ):
        return [writer.area(found["via"]), writer.area(found["to"])]
    to, names = writer.area(text), writer.cast.areas
    ways = _ways(writer, to)
    if len(ways) == 1 or season_of(writer.game["turn"]) == "winter":
        return [ways[0] if ways else to, to]
    if ways:
        raise OrderError(
            f'there is more than one way; add "via" and {listing((names[via] for via in ways), "or")}'
        )
    if not writer.umpire.route_objection(writer.seat, NOWHERE, to):
        raise OrderError(f'{names[to]} is only one area away; write "move to {names[to]}"')
    raise OrderError(
        f"{names[to]} is not two areas from {names[writer.player['area']]}; name an area on the way there"
    )


_IF_ATTACKED = r"(?:if attacked[,:]? )?{}(?:,? if attacked)?"


@GRAMMAR.form("stand", _IF_ATTACKED.format(r"(?:stand(?: and fight)?|fight)"))
def _stand(writer: Writer) -> Orders:
    writer.require_army()
    return {"withdrawal": [NOWHERE]}


@GRAMMAR.form("withdraw to Aquitania", _IF_ATTACKED.format(r"(?:try to )?withdraw(?: to <areas>)?") + _ANYWAY)
def _withdraw(writer: Writer, areas: str = "", anyway: str = "") -> Orders:
    writer.require_unmoved()
    writer.require_morale(anyway, "stand")
    here, names = writer.player["area"], writer.cast.areas
    borders = writer.setting["areas"][here]["land"]
    if not borders:
        raise OrderError(f"an army withdraws by land, and {names[here]} has no land border; stand")
    found = [NOWHERE if text.lower() == "stand" else writer.area(text) for text in _OR.split(areas) if text]
    for to in found:
        if to not in (NOWHERE, *borders):
            raise OrderError(
                f"{names[to]} has no land border with {names[here]}; name {listing((names[each] for each in borders), 'or')}"
            )
    return {"withdrawal": found}


@GRAMMAR.form(
    "retreat to Aquitania",
    r"(?:if (?:beaten|defeated)[,:]? )?(?:retreat|fall back) to <areas>(?:,? if (?:beaten|defeated))?",
)
def _retreat(writer: Writer, areas: str) -> Orders:
    writer.require_army()
    return {"retreat": [writer.area(text) for text in _OR.split(areas)]}


@GRAMMAR.form("downgrade Cv, Ax, Bd", r"downgrade <troops>(?: first)?")
def _downgrade(writer: Writer, troops: str) -> Orders:
    return _brigade(writer, "downgrade", troops, VETERANS[::-1])


@GRAMMAR.form("restore Bd, Ax, Cv", r"(?:restore|upgrade) <troops>(?: first)?")
def _restore(writer: Writer, troops: str) -> Orders:
    return _brigade(writer, "restoration", troops, VETERANS)


def _brigade(writer: Writer, key: str, text: str, usual: list[str]) -> Orders:
    """An order of preference, which lasts; or eight elements, for the next time only."""
    writer.require_army()
    parts = [
        re.fullmatch(r"(?:(\d{1,6}) ?x? ?)?(.*)", part)
        for part in re.split(r"(?i),? (?:and then|then|and) |, ?| (?=\d)", text)
    ]
    named = [(part[1], veteran_named(part[2])) for part in parts if part]
    if not any(count for count, _ in named):
        return {key: list(dict.fromkeys([*(troop for _, troop in named), *usual]))}
    brigade = [sum(int(count or 0) for count, troop in named if troop == veteran) for veteran in VETERANS]
    if sum(brigade) != 8 or not all(count for count, _ in named):
        raise OrderError(
            f"a point of morale is 8 elements; give numbers that make 8, or only an order such as {quoted('Cv, Ax, Bd')}"
        )
    for count, held, troop in zip(brigade, writer.player["army"]["list"], TROOPS, strict=False):
        if count > held:
            raise OrderError(f"your army has only {held} {troop}; name others")
    return {f"next {key}": brigade}


@GRAMMAR.form("reinforce Otho with 25 AP", r"(?:send )?no reinforcements|reinforce (?:nobody|none|no one)")
def _reinforce_nobody(writer: Writer) -> Orders:
    writer.require_emperor()
    return {"reinforce nobody": True}


@GRAMMAR.form(
    "reinforce Otho with 25 AP",
    r"reinforce <general>(?:(?: with|:)? (?P<troops>\d.*))?",
    r"send (?P<troops>\d.*) to <general>",
)
def _reinforce(writer: Writer, general: str, troops: str = "") -> Orders:
    writer.require_emperor()
    game, most = writer.game, writer.setting["rules"]["reinforcement_points"]
    if game["phase"] in {"deputy", "battles", "raids"}:
        raise OrderError("this season's reinforcements are settled; leave this out")
    points = re.fullmatch(r"(?i)(\d*) ?(?:ap|points?|army points)?", troops)
    gift = amount(points[1] or str(most)) if points else _counts(troops)
    if isinstance(gift, int) and gift > most:
        raise OrderError(f"that is {gift} AP; send each general at most {most}")
    if general.lower() in {"all", "everyone", "the borders", "the frontier"}:
        generals = [raid["general"] for raid in game["raids"] if raid["general"] != NOBODY]
        if not generals:
            raise OrderError("no garrison general faces a raid this season; leave this out")
    else:
        generals = [writer.players[general]]
    for seat in generals:
        sent = [[0] * len(TROOPS) for _ in range(9)]
        sent[seat] = (
            gift if isinstance(gift, list) else writer.umpire.detach(writer.umpire.fielded(writer.seat), gift)
        )
        _require(writer.umpire.objection_to("reinforcements", writer.seat, {"sent": sent}))
    return {f"reinforce {seat}": gift for seat in generals}


@GRAMMAR.form("deputy Vitellius", r"(?:deputy|appoint|extra general)(?: is)?:? <general>(?: as deputy)?")
def _deputy(writer: Writer, general: str) -> Orders:
    writer.require_emperor()
    if all(raid["general"] != NOBODY for raid in writer.game["raids"]):
        raise OrderError("every raid has its general this season; leave this out")
    seats = [
        writer.seat if name.lower() in {"me", "myself"} else writer.players[name]
        for name in _OR.split(general)
    ]
    for seat in seats:
        _require(writer.umpire.objection_to("deputy", writer.seat, {"deputy": seat}))
    return {"deputy": seats}


@GRAMMAR.form(
    "army 16 Bd(O), 16 Ax(S), 4 Cv(O), 2 LH(O)", r"(?:my )?(?:army list|army|list)(?: is)?:? <troops>"
)
def _army(writer: Writer, troops: str) -> Orders:
    writer.require_army()
    if writer.game["owes_list"] and writer.seat == writer.game["emperor"]:
        return _throne_list(writer, troops)
    if not writer.umpire.is_mustering():
        raise OrderError(
            'lists are fixed once the first army has moved; write "as emperor" and a list for the day you take the throne'
        )
    counts = _counts(troops)
    _require(writer.umpire.list_objection(writer.setting["seats"][writer.seat]["station"], counts))
    return {"muster": counts}


@GRAMMAR.form(
    "as emperor 8 Bd(O), 16 Bd(I), 16 Ax(S), 4 Cv(O)",
    r"(?:as emperor|if emperor|throne list|imperial army)[,:]? <troops>",
)
def _throne_list(writer: Writer, troops: str) -> Orders:
    writer.require_army()
    counts = _counts(troops)
    _require(writer.umpire.list_objection("emperor", counts))
    return {"list": counts}


@GRAMMAR.form("garrison 16 Bd(O), 12 Ax(S), 4 Cv(O)", r"(?:garrison|border)(?: army| list)?:? <troops>")
def _garrison(writer: Writer, troops: str) -> Orders:
    counts = _counts(troops)
    _require(writer.umpire.list_objection("garrison", counts))
    return {"garrison": counts}


@GRAMMAR.form("ask me", r"(?P<never>don'?t |do not |never )?ask(?: me)?(?: first| everything)?")
def _ask(_: Writer, never: str = "") -> Orders:
    return {"ask": not never}

"""A player's orders, as he types them. Each becomes a standing answer to one of the rules' questions."""

import re
from typing import Any

from aleator._errors import quoted
from aleator._render.text import listing
from aleator._systems.common.grammar import Grammar, OrderError, amount
from aleator._systems.four_emperors.lists import TROOPS, VETERANS, counts_in, veteran_named
from aleator._systems.four_emperors.names import NOBODY, NOWHERE, season_of
from aleator._systems.four_emperors.writer import Writer

Orders = dict[str, Any]

LASTING = ("downgrade", "restoration", "next downgrade", "next restoration", "list", "ask")
"""The rest lapse with the season."""

_OR = re.compile(r",? (?:or else|or|else|otherwise) ", re.I)
_ANYWAY = r"(?P<anyway>,? anyway)?"
_HOLD = r"(?:hold|stay|wait|rest|remain)(?: put| here| position)?"
_MOVE = r"(?:move|march|sail|go|advance|attack|invade)"
_FORCE_MARCH = r"forced?[ -]?march"
_TOWARDS = r"(?: from <start> to| to| on| into)? <routes>"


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


@GRAMMAR.form("rebel", r"(?:rebel|revolt)(?: against the emperor)?")
def _rebel(writer: Writer) -> Orders:
    return {"rebellion": True} | _loyal(writer, "the usurper")


@GRAMMAR.form(
    "loyal",
    r"(?:stay |remain |am |be )?loyal(?: to <leader>)?",
    r"(?:join|support|back|side with|declare for) <leader>",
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


@GRAMMAR.form("hold", _HOLD + r"(?: in <area>)?", r"(?:hold|defend) <area>")
def _hold(writer: Writer, area: str = "") -> Orders:
    writer.require_unmoved()
    writer.require_in(area, 'write "hold", or "move to" an area')
    return {"move": [[NOWHERE, NOWHERE]]}


@GRAMMAR.form("move to Narbonensis", _MOVE + _TOWARDS + _ANYWAY)
def _move(writer: Writer, routes: str, start: str = "", anyway: str = "", is_forced: bool = False) -> Orders:
    """The first route that is open, when his turn comes, is taken."""
    writer.require_unmoved()
    writer.require_in(start, "start from there")
    found: list[list[int]] = []
    for text in _OR.split(routes):
        if verb := re.match(rf"(?i)(?:({_FORCE_MARCH})|{_MOVE}) ", text):
            is_forced, text = bool(verb[1]), text[verb.end() :]
        place = re.sub(r"(?i)^(?:to|on|into) ", "", text)
        if re.fullmatch(_HOLD, text, re.I):
            route = [NOWHERE, NOWHERE]
        elif not is_forced:
            route = _plain_route(writer, place)
        else:
            other_way = _other_way(writer, text, found[-1]) if found and not verb else None
            route = other_way or _forced_route(writer, place)
        _require(writer.umpire.route_objection(writer.seat, *route))
        if writer.umpire.move_cost(*route):
            writer.require_morale(anyway, "hold")
        found.append(route)
    return {"move": found}


@GRAMMAR.form("force march to Italia via Narbonensis", _FORCE_MARCH + _TOWARDS + _ANYWAY)
def _force_march(writer: Writer, routes: str, start: str = "", anyway: str = "") -> Orders:
    return _move(writer, routes, start, anyway, is_forced=True)


def _other_way(writer: Writer, text: str, route: list[int]) -> list[int] | None:
    """In "to Sicilia via Italia or Achaia", Achaia is a second way to Sicilia."""
    via, to = writer.areas.get(re.sub(r"(?i)^(?:via|through) ", "", text)), route[1]
    return [via, to] if via is not None and to != NOWHERE and via in _ways(writer, to) else None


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
        for part in re.split(r"(?i),? (?:and then|then|and) | ?[,;+] ?| (?=\d)", text)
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
        generals = [writer.players[name] for name in re.split(r"(?i),? and |, ", general)]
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
        mend = (
            "leave this out"
            if writer.seat == writer.game["emperor"]
            else 'write "as emperor" and a list for the day you take the throne'
        )
        raise OrderError(f"lists are fixed once the first army has moved; {mend}")
    counts = _counts(troops)
    _require(writer.umpire.list_objection(writer.setting["seats"][writer.seat]["station"], counts))
    return {"muster": counts}


@GRAMMAR.form(
    "as emperor 8 Bd(O), 16 Bd(I), 16 Ax(S), 4 Cv(O)",
    r"(?:as emperor|if emperor|throne list|imperial army)[,:]? <troops>",
)
def _throne_list(writer: Writer, troops: str) -> Orders:
    writer.require_army()
    if writer.seat == writer.game["emperor"] and not writer.game["owes_list"]:
        return _army(writer, troops)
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

"""A player's orders, as he types them. Each becomes a standing answer to one of the rules' questions."""

import re
from collections.abc import Sequence

from aleator._errors import quoted
from aleator._render.text import listing
from aleator._systems.common.grammar import Grammar, OrderError, amount
from aleator._systems.four_emperors.answers import reinforcements
from aleator._systems.four_emperors.lists import TROOPS, VETERANS, counts_in, veteran_named
from aleator._systems.four_emperors.names import NOBODY, NOWHERE, season_of
from aleator._systems.four_emperors.sender import Sender

Orders = dict[str, object]
"""What a line adds to its sender's standing orders. answers.py says what each key holds."""

LASTING = ("downgrade", "restoration", "next downgrade", "next restoration", "list", "ask")
"""The rest lapse with the season."""

_OR = re.compile(r",? (?:or else|or|else|otherwise) ", re.I)
_ANYWAY = r"(?P<anyway>,? anyway)?"
_HOLD = r"(?:hold|stay|wait|rest|remain)(?: put| here| position)?"
_MOVE = r"(?:move|march|sail|go|advance|attack|invade)"
_FORCE_MARCH = r"forced?[ -]?march"
_TOWARDS = r"(?: from <start> to| to| on| into)? <routes>"


def _require(fault: str) -> None:
    if fault:
        raise OrderError(fault)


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
def _usurp(sender: Sender) -> Orders:
    sender.require_undeclared("rebellion")
    return {"rebellion": True}


@GRAMMAR.form("rebel", r"(?:rebel|revolt)(?: against the emperor)?")
def _rebel(sender: Sender) -> Orders:
    return {"rebellion": True} | _loyal(sender, "the usurper")


@GRAMMAR.form(
    "loyal",
    r"(?:stay |remain |am |be )?loyal(?: to <leader>)?",
    r"(?:join|support|back|side with|declare for) <leader>",
)
def _loyal(sender: Sender, leader: str = "the emperor") -> Orders:
    """A player may say again which side he is on."""
    sender.require_army()
    game = sender.game
    side: bool | list[int]
    if re.fullmatch(r"(?i)(the |any )?(usurper|rebels?|rebellion|emperor)", leader):
        rebels = side = not leader.lower().endswith("emperor")
    else:
        side = [sender.players[name] for name in _OR.split(leader)]
        rebels = game["usurper"] in side
        if game["usurper"] != NOBODY and not rebels and game["emperor"] not in side:
            leaders = listing(sender.cast.players[seat] for seat in (game["emperor"], game["usurper"]))
            raise OrderError(f"the leaders are {leaders}; name one")
    if game["usurper"] == NOBODY or rebels != sender.player["is_rebel"]:
        sender.require_undeclared("allegiance")
    return {"allegiance": side}


@GRAMMAR.form("join Galba", r"join")
def _join(sender: Sender) -> Orders:
    return _loyal(sender, "the usurper")


@GRAMMAR.form("hold", _HOLD + r"(?: in <area>)?", r"(?:hold|defend) <area>")
def _hold(sender: Sender, area: str = "") -> Orders:
    sender.require_unmoved()
    sender.require_in(area, 'write "hold", or "move to" an area')
    return {"move": [[NOWHERE, NOWHERE]]}


@GRAMMAR.form("move to Narbonensis", _MOVE + _TOWARDS + _ANYWAY)
def _move(sender: Sender, routes: str, start: str = "", anyway: str = "", is_forced: bool = False) -> Orders:
    """The first route that is open, when his turn comes, is taken."""
    sender.require_unmoved()
    sender.require_in(start, "start from there")
    found: list[list[int]] = []
    for text in _OR.split(routes):
        if verb := re.match(rf"(?i)(?:({_FORCE_MARCH})|{_MOVE}) ", text):
            is_forced, text = bool(verb[1]), text[verb.end() :]
        place = re.sub(r"(?i)^(?:to|on|into) ", "", text)
        if re.fullmatch(_HOLD, text, re.I):
            route = [NOWHERE, NOWHERE]
        elif not is_forced:
            route = _plain_route(sender, place)
        else:
            other_way = _other_way(sender, text, found[-1]) if found and not verb else None
            route = other_way or _forced_route(sender, place)
        _require(sender.match.route_fault(sender.seat, *route))
        if sender.match.move_cost(*route):
            sender.require_morale(anyway, "hold")
        found.append(route)
    return {"move": found}


@GRAMMAR.form("force march to Italia via Narbonensis", _FORCE_MARCH + _TOWARDS + _ANYWAY)
def _force_march(sender: Sender, routes: str, start: str = "", anyway: str = "") -> Orders:
    return _move(sender, routes, start, anyway, is_forced=True)


def _other_way(sender: Sender, text: str, route: list[int]) -> list[int] | None:
    """In "to Sicilia via Italia or Achaia", Achaia is a second way to Sicilia."""
    via, to = sender.areas.get(re.sub(r"(?i)^(?:via|through) ", "", text)), route[1]
    return [via, to] if via is not None and to != NOWHERE and via in _ways(sender, to) else None


def _ways(sender: Sender, to: int) -> list[int]:
    return [
        via for via in range(len(sender.cast.areas)) if not sender.match.route_fault(sender.seat, via, to)
    ]


def _plain_route(sender: Sender, text: str) -> list[int]:
    if re.search(r"(?i) (via|through|then) ", text) and sender.areas.get(text) is None:
        raise OrderError(
            'two areas need a forced march, which costs a point of morale; write "force march to AREA via AREA"'
        )
    to, names = sender.area(text), sender.cast.areas
    if to == sender.player["area"]:
        raise OrderError(f'you are in {names[to]} already; write "hold"')
    if (fault := sender.match.route_fault(sender.seat, NOWHERE, to)) and (ways := _ways(sender, to)):
        raise OrderError(
            f'{fault}. For a point of morale, write "force march to {names[to]} via {names[ways[0]]}"'
        )
    return [NOWHERE, to]


def _forced_route(sender: Sender, text: str) -> list[int]:
    if found := re.fullmatch(
        r"(?i)(?P<to>.+?),? (?:via|through|by way of) (?P<via>.+)", text
    ) or re.fullmatch(
        r"(?i)(?:via |through )?(?P<via>.+?)(?:,? (?:and )?then(?: to)?| to|,) (?P<to>.+)", text
    ):
        return [sender.area(found["via"]), sender.area(found["to"])]
    to, names = sender.area(text), sender.cast.areas
    ways = _ways(sender, to)
    if len(ways) == 1 or season_of(sender.game["turn"]) == "winter":
        return [ways[0] if ways else to, to]
    if ways:
        raise OrderError(
            f'there is more than one way; add "via" and {listing((names[via] for via in ways), "or")}'
        )
    if not sender.match.route_fault(sender.seat, NOWHERE, to):
        raise OrderError(f'{names[to]} is only one area away; write "move to {names[to]}"')
    raise OrderError(
        f"{names[to]} is not two areas from {names[sender.player['area']]}; name an area on the way there"
    )


_IF_ATTACKED = r"(?:if attacked[,:]? )?{}(?:,? if attacked)?"


@GRAMMAR.form("stand", _IF_ATTACKED.format(r"(?:stand(?: and fight)?|fight)"))
def _stand(sender: Sender) -> Orders:
    sender.require_army()
    return {"withdrawal": [NOWHERE]}


@GRAMMAR.form("withdraw to Aquitania", _IF_ATTACKED.format(r"(?:try to )?withdraw(?: to <areas>)?") + _ANYWAY)
def _withdraw(sender: Sender, areas: str = "", anyway: str = "") -> Orders:
    sender.require_unmoved()
    sender.require_morale(anyway, "stand")
    here, names = sender.player["area"], sender.cast.areas
    borders = sender.setting["areas"][here]["land"]
    if not borders:
        raise OrderError(f"an army withdraws by land, and {names[here]} has no land border; stand")
    found = [NOWHERE if text.lower() == "stand" else sender.area(text) for text in _OR.split(areas) if text]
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
def _retreat(sender: Sender, areas: str) -> Orders:
    sender.require_army()
    return {"retreat": [sender.area(text) for text in _OR.split(areas)]}


@GRAMMAR.form("downgrade Cv, Ax, Bd", r"downgrade <troops>(?: first)?")
def _downgrade(sender: Sender, troops: str) -> Orders:
    return _brigade(sender, "downgrade", troops, VETERANS[::-1])


@GRAMMAR.form("restore Bd, Ax, Cv", r"(?:restore|upgrade) <troops>(?: first)?")
def _restore(sender: Sender, troops: str) -> Orders:
    return _brigade(sender, "restoration", troops, VETERANS)


def _brigade(sender: Sender, key: str, text: str, usual: Sequence[str]) -> Orders:
    """An order of preference, which lasts; or eight elements, for the next time only."""
    sender.require_army()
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
    for count, held, troop in zip(brigade, sender.player["army"]["list"], TROOPS, strict=False):
        if count > held:
            raise OrderError(f"your army has only {held} {troop}; name others")
    return {f"next {key}": brigade}


@GRAMMAR.form("reinforce Otho with 25 AP", r"(?:send )?no reinforcements|reinforce (?:nobody|none|no one)")
def _reinforce_nobody(sender: Sender) -> Orders:
    sender.require_emperor()
    return {"reinforce nobody": True}


@GRAMMAR.form(
    "reinforce Otho with 25 AP",
    r"reinforce <general>(?:(?: with|:)? (?P<troops>\d.*))?",
    r"send (?P<troops>\d.*) to <general>",
)
def _reinforce(sender: Sender, general: str, troops: str = "") -> Orders:
    sender.require_emperor()
    game, most = sender.game, sender.setting["rules"]["reinforcement_points"]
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
        generals = [sender.players[name] for name in re.split(r"(?i),? and |, ", general)]
    for seat in generals:
        action = reinforcements({seat: gift}, sender.match, sender.seat)
        _require(sender.match.action_fault({"ask": "reinforcements", "seat": sender.seat}, action))
    return {f"reinforce {seat}": gift for seat in generals}


@GRAMMAR.form("deputy Vitellius", r"(?:deputy|appoint|extra general)(?: is)?:? <general>(?: as deputy)?")
def _deputy(sender: Sender, general: str) -> Orders:
    sender.require_emperor()
    if all(raid["general"] != NOBODY for raid in sender.game["raids"]):
        raise OrderError("every raid has its general this season; leave this out")
    seats = [
        sender.seat if name.lower() in {"me", "myself"} else sender.players[name]
        for name in _OR.split(general)
    ]
    for seat in seats:
        _require(sender.match.action_fault({"ask": "deputy", "seat": sender.seat}, {"deputy": seat}))
    return {"deputy": seats}


@GRAMMAR.form(
    "army 16 Bd(O), 16 Ax(S), 4 Cv(O), 2 LH(O)", r"(?:my )?(?:army list|army|list)(?: is)?:? <troops>"
)
def _army(sender: Sender, troops: str) -> Orders:
    sender.require_army()
    if sender.game["owes_list"] and sender.seat == sender.game["emperor"]:
        return _throne_list(sender, troops)
    if not sender.match.may_change_lists():
        mend = (
            "leave this out"
            if sender.seat == sender.game["emperor"]
            else 'write "as emperor" and a list for the day you take the throne'
        )
        raise OrderError(f"lists are fixed once the first army has moved; {mend}")
    counts = _counts(troops)
    _require(sender.match.list_fault(sender.setting["seats"][sender.seat]["station"], counts))
    return {"muster": counts}


@GRAMMAR.form(
    "as emperor 8 Bd(O), 16 Bd(I), 16 Ax(S), 4 Cv(O)",
    r"(?:as emperor|if emperor|throne list|imperial army)[,:]? <troops>",
)
def _throne_list(sender: Sender, troops: str) -> Orders:
    sender.require_army()
    if sender.seat == sender.game["emperor"] and not sender.game["owes_list"]:
        return _army(sender, troops)
    counts = _counts(troops)
    _require(sender.match.list_fault(sender.match.throne_station(sender.seat), counts))
    return {"list": counts}


@GRAMMAR.form("garrison 16 Bd(O), 12 Ax(S), 4 Cv(O)", r"(?:garrison|border)(?: army| list)?:? <troops>")
def _garrison(sender: Sender, troops: str) -> Orders:
    counts = _counts(troops)
    _require(sender.match.list_fault("garrison", counts))
    return {"garrison": counts}


@GRAMMAR.form("ask me", r"(?P<never>don'?t |do not |never )?ask(?: me)?(?: first| everything)?")
def _ask(_: Sender, never: str = "") -> Orders:
    return {"ask": not never}

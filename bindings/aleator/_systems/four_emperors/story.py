"""Events in words."""

from collections.abc import Iterator
from typing import get_args

from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.lists import spelt
from aleator._systems.four_emperors.names import NOBODY, NOWHERE, SCORE, Cast
from aleator._systems.four_emperors.shapes import Event, Scene, Setting

_PLAYERS = ("player", "leader", "enemy", "general", "invader", "defender", "winner", "king", "emperor")
_AREAS = ("area", "from", "via", "to")

_PLAIN = {
    "passes": "{player} does not declare.",
    "usurps": "{player} declares himself emperor!",
    "joins": "{player} joins {leader}.",
    "stays_loyal": "{player} stays loyal to {leader}.",
    "holds": "{player} holds {area}.",
    "meets": "{player} comes upon {enemy} in {area}.",
    "stands": "{player} stands to fight in {area}.",
    "withdraws": "{player} tries to withdraw to {to}.",
    "escapes": "  He rolls {die}, and gets away.",
    "is_caught": "  He rolls {die}, and must fight.",
    "loses_morale": "  {player}'s morale falls to {morale}.",
    "gains_morale": "  {player}'s morale rises to {morale}.",
    "retreats": "  {player} retreats to {to}.",
    "aggression": "Both entered {area}, so they roll to invade: {player} {die}, {enemy} {enemy_die}.",
    "reinforces": "{player} sends {points} AP to {general}.",
    "changes_list": "  {player} takes up an imperial army of {points} AP, with morale {morale} of {full_morale}.",
    "picks_lists": "{player} picks his own lists. His army costs {points} AP, and has morale {morale}.",
    "rebellion_ends": "{player}'s rebellion dies with him.",
    "is_crowned": "{player} takes the throne.",
    "is_replaced": "{successor} replaces {player}, with the same player and army.",
    "entered": "The result of {title} comes from a real table.",
}
_DOWNFALLS = {
    "broken": "{player}'s army is broken, and he is never heard of again.",
    "mutiny": "{player}'s soldiers mutiny and kill him.",
    "lost_rome": "{player} has lost Rome, and is killed.",
    "cut_off": "{player} has nowhere to retreat to, and his army is destroyed.",
}
_NEW_ROLES = {"king": "a barbarian king", "garrison": "a garrison general"}


def story(scene: Scene) -> Iterator[str]:
    cast = Cast(scene.setting, scene.state["game"])
    seats = scene.setting["seats"]
    names = (
        dict.fromkeys(_PLAYERS, cast.players) | dict.fromkeys(_AREAS, cast.areas) | {"people": cast.peoples}
    )
    for event in scene.events:
        if event["type"] == "is_replaced":
            cast.players[event["player"]] = seats[event["player"]]["name"]
    for event in scene.events:
        words = {
            key: names[key][at] if key in names and isinstance(at, int) else at for key, at in event.items()
        }
        if event["type"] == "is_replaced":
            words["successor"] = cast.players[event["player"]] = seats[event["player"]]["successor"]
        telling = _TELLINGS.get(event["type"])
        yield (telling(event, scene.setting) if telling else _PLAIN[event["type"]]).format_map(words)


def _march(event: Event, setting: Setting) -> str:
    if event["via"] == NOWHERE:
        by_land = event["to"] in setting["areas"][event["from"]]["land"]
        return f"{{player}} {'marches' if by_land else 'sails'} from {{from}} to {{to}}."
    route = "towards {to}, but is stopped in {via}" if event["halted"] else "through {via} to {to}"
    return f"{{player}} makes a forced march from {{from}} {route}."


def _regrading(event: Event, _: Setting) -> str:
    return f"  {{player}} {event['type']} {spelt([event['blades'], event['auxilia'], event['cavalry']])}."


def _battle(event: Event, _: Setting) -> str:
    kind = "major" if event["major"] else "minor"
    result = f"A {kind} victory for {{winner}}, {event['points']}-{SCORE - event['points']}."
    if event["type"] == "battle":
        return f"Battle in {{area}}: {{invader}} attacks {{defender}}. {result}"
    score = "Barbarians {barbarian_score}, Rome {roman_score}."
    return f"{{king}} leads the {{people}} against {{general}}. {result} {score}"


def _fall(event: Event, _: Setting) -> str:
    fate = _DOWNFALLS[get_args(core.Downfall)[event["downfall"]]]
    return f"  {fate} His player becomes {_NEW_ROLES[get_args(core.Role)[event['role']]]}."


def _appointment(event: Event, _: Setting) -> str:
    who = "will himself" if event["general"] == event["player"] else "sends {general} to"
    return f"{{player}} {who} hold the frontier against the {{people}}."


def _gathering(event: Event, _: Setting) -> str:
    target = "a general whom the emperor will name" if event["general"] == NOBODY else "{general}"
    return f"Next season {{king}} will lead the {{people}} against {target}."


def _enlistment(event: Event, _: Setting) -> str:
    verb = "musters" if event["kind"] == "muster" else "will face any raid with"
    return f"{{player}} {verb} {spelt(event['list'])}."


def _ending(event: Event, _: Setting) -> str:
    has_fallen = event["barbarian_score"] > event["roman_score"]
    frontier = "but the barbarians have won" if has_fallen else "and the frontier has held"
    return f"{{emperor}} ends as emperor, {frontier}: barbarians {{barbarian_score}}, Rome {{roman_score}}."


# Each gives a template, so that no name is ever read as one.
_TELLINGS = {
    "marches": _march,
    "downgrades": _regrading,
    "restores": _regrading,
    "battle": _battle,
    "raid": _battle,
    "falls": _fall,
    "appoints": _appointment,
    "gathers": _gathering,
    "enlists": _enlistment,
    "ends": _ending,
}

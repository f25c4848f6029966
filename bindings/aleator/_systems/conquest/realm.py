"""What the source says that a player is told of his own realm."""

from collections.abc import Iterator

from aleator._render.text import listing, table
from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY, WORKS, Board, gold, men
from aleator._systems.conquest.story import condition


def realm_lines(board: Board, seat: int, reader: int | None = None) -> Iterator[str]:
    """The GM is no `reader`. A team's leader is not told of his members' dealings."""
    his = "your" if reader == seat else "his"
    player, figures = board.game["players"][seat], board.state["survey"]["players"][seat]
    if player["is_out"]:
        yield f"{'You are' if reader == seat else board.player(seat) + ' is'} out of the game."
        return
    race, actions = board.race(seat), figures["actions"]
    yield "Your realm" if reader == seat else f"The realm of {board.player(seat)}"
    yield f"  Treasury: {gold(player['gold'])}."
    yield f"  Income from land: {gold(figures['income'])}. Upkeep: {gold(figures['upkeep'])}."
    yield f"  Army: {men(figures['men'])}. Race: {race['name'].replace('-', ' ')}, at {gold(race['price'])} a soldier."
    yield f"  Actions: {actions['military']} military, {actions['diplomatic']} diplomatic, {actions['attack']} attack."
    if characters := [
        f"{board.named(character)} in {board.place(at)}" for at, character in board.characters(seat)
    ]:
        yield f"  Characters: {listing(characters)}."
    if not player["has_leader"]:
        yield f'  {his.title()} leader is dead. Nothing else can be ordered without "new leader".'
    if reader in {seat, None}:
        yield from (f"  {line}" for line in [*_politics(board, seat, his), *_dealings(board, seat)])
    yield ""
    held = [at for at, each in enumerate(board.game["territories"]) if seat in {each["owner"], each["lands"]}]
    places = sorted({*held, *board.camps(seat)})
    rows = [_row(board, seat, at, his) for at in places]
    lines = table(
        [["Territory", "Kind", "Men", "Morale", "Income", "Defence"], *(row[:-1] for row in rows)], left=2
    )
    yield from (
        f"  {line}  {notes}" for line, notes in zip(lines, ["", *(row[-1] for row in rows)], strict=True)
    )


def _politics(board: Board, seat: int, his: str) -> Iterator[str]:
    game, own = board.game, board.game["players"][seat]["team"]
    if board.is_team_play:
        team = board.team(seat)
        yield f"Team: led by {board.player(team['head'])}, with {gold(team['pool'])} in its pool."
        if not game["players"][team["head"]]["has_leader"]:
            yield 'The team\'s leader is dead: vote with "elect NAME".'
    for number, team in enumerate(game["teams"]):
        if team["courted"] >> own & 1 and board.members(1 << number):
            yield f'{board.player(team["head"])} offers an alliance: answer "accept {board.player(team["head"])}".'
    if courted := board.members(game["teams"][own]["courted"]):
        yield f"{his.title()} offer of alliance to {listing(map(board.player, courted))} stands."


def _dealings(board: Board, seat: int) -> Iterator[str]:
    game = board.game
    for trade in game["trades"]:
        if trade["to"] == seat and trade["is_agreed"]:
            yield f"Trade with {board.player(trade['from'])}: {gold(trade['gold'])} a turn."
        elif trade["from"] == seat and not trade["is_agreed"]:
            yield f'{board.player(trade["to"])} offers to trade: answer "trade with {board.player(trade["to"])}".'
    for fee in (fee for fee in game["fees"] if seat in {fee["from"], fee["to"]}):
        yield f"{board.player(fee['from'])} pays {board.player(fee['to'])} {gold(fee['gold'])} a turn."
    for mission in (mission for mission in board.state["missions"] if mission["player"] == seat):
        yield f"Mission, until turn {mission['until']}: {mission['text']}"
    for request in (request for request in board.state.get("requests", ()) if request["player"] == seat):
        yield f"Awaiting the GM's ruling since turn {request['turn']}: {request['text']}"


def _row(board: Board, seat: int, at: int, his: str) -> list[str]:
    territory, figures = board.game["territories"][at], board.state["survey"]["territories"][at]
    site = board.setting["territories"][at]
    own = [army for army in territory["armies"] if army["player"] == seat]
    is_owner = territory["owner"] == seat
    has_lands = site["walled"] and territory["lands"] == seat
    defence = f"{figures['defence']}" + (f" ({figures['lands_defence']} outside)" if has_lands else "")
    never_flees = board.race(seat)["unbreakable"]
    return [
        site["name"],
        site["kind"].replace("-", " "),
        f"{sum(army['men'] for army in own):,}",
        "-" if never_flees or not own else str(own[0]["morale"]),
        gold(figures["income"]).removesuffix(" gold")
        if seat in {territory["owner"], territory["lands"]}
        else "-",
        defence if is_owner else "-",
        "; ".join(_home_notes(board, seat, at, his) if is_owner else [_abroad(board, territory, seat)]),
    ]


def _abroad(board: Board, territory: core.Territory, seat: int) -> str:
    if territory["lands"] == seat:
        return f"besieging {board.player(territory['owner'])}"
    is_outside = any(army["outside"] for army in territory["armies"] if army["player"] == seat)
    return f"with {board.player(territory['lands' if is_outside else 'owner'])}"


def _home_notes(board: Board, seat: int, at: int, his: str) -> Iterator[str]:
    territory = board.game["territories"][at]
    if at == board.game["players"][seat]["capital"]:
        yield f"{his} capital"
    if board.state["survey"]["territories"][at]["recruits"]:
        yield "recruits"
    if territory["lands"] != seat:
        yield (
            "lands unclaimed: half income"
            if territory["lands"] == NOBODY
            else f"besieged by {board.player(territory['lands'])}"
        )
    yield from _works(territory)
    if territory["stance"] != "stand":
        yield f"if attacked: {territory['stance']}"
    if territory["fallback"] != NOBODY:
        yield f"retreats to {board.place(territory['fallback'])}"
    for army in territory["armies"]:
        if army["player"] != seat and not army["outside"]:
            yield f"{men(army['men'])} of {board.player(army['player'])}"


def _works(territory: core.Territory) -> Iterator[str]:
    for name, work in zip(WORKS, territory["works"], strict=True):
        if work["built"] and name in core.TIERS:
            yield name + (f" ({condition(work['damage'])})" if work["damage"] else "")
        elif work["built"]:
            yield f"{name} until turn {work['until']}"
    for own in (bonus for bonus in territory["bonuses"] if "name" in bonus):
        yield own["name"] + (f" until turn {own['until']}" if own["until"] else "")

"""Checks a map, and numbers its territories."""

from collections.abc import Sequence

from aleator._errors import ScenarioError, nearest, quoted
from aleator._render.text import listing
from aleator._scenario.values import squash
from aleator._systems.common.campaign import require_distinct
from aleator._systems.conquest.backdrop import Backdrop
from aleator._systems.conquest.scenario import Player, Territory


class Map:
    def __init__(self, territories: Sequence[Territory], picture: Backdrop | None) -> None:
        self.names = [territory.name for territory in territories]
        require_distinct(self.names, "territories", reserved=())
        self._numbers = {squash(name): at for at, name in enumerate(self.names)}
        self.borders = self._ways(territories, "borders")
        self.crossings = self._ways(territories, "crossings")
        self._require_one_kind_of_way()
        self._require_connected()
        self._require_all_placed(territories, picture)

    def number(self, name: str, key: str) -> int:
        if (at := self._numbers.get(squash(name))) is not None:
            return at
        meant = nearest(name, self.names)
        hint = f"did you mean {quoted(meant)}?" if meant else "add it to territories"
        raise ScenarioError(f"{key}: there is no territory named {quoted(name)}; {hint}")

    def starts(self, players: Sequence[Player]) -> list[list[int]]:
        """Each player's territories, his capital first."""
        owners: dict[int, int] = {}
        starts = []
        for seat, player in enumerate(players):
            own: dict[int, None] = {}
            for key, name in [
                ("capital", player.capital),
                *(("territories", each) for each in player.territories),
            ]:
                own[at := self.number(name, f"players.{seat}.{key}")] = None
                if not player.joins and (owner := owners.setdefault(at, seat)) != seat:
                    raise ScenarioError(
                        f"players.{seat}.{key}: {quoted(name)} already belongs to {players[owner].name}; choose another"
                    )
            starts.append(list(own))
        return starts

    def _ways(self, territories: Sequence[Territory], kind: str) -> list[list[int]]:
        ways = [
            sorted({self.number(name, f"territories.{at}.{kind}") for name in getattr(territory, kind)})
            for at, territory in enumerate(territories)
        ]
        for at, others in enumerate(ways):
            name = quoted(self.names[at])
            if at in others:
                raise ScenarioError(f"territories.{at}.{kind}: {name} lists itself; take it out")
            if (other := next((other for other in others if at not in ways[other]), None)) is not None:
                raise ScenarioError(
                    f"territories.{at}.{kind}: the way from {name} to {quoted(self.names[other])} is one-way;"
                    f" add {name} to territories.{other}.{kind}"
                )
        return ways

    def _require_one_kind_of_way(self) -> None:
        for at, name in enumerate(self.names):
            for other in set(self.borders[at]) & set(self.crossings[at]):
                raise ScenarioError(
                    f"territories.{at}.crossings: {quoted(name)} also borders {quoted(self.names[other])}; keep one"
                )

    def _require_connected(self) -> None:
        left, parts = set(range(len(self.names))), []
        while left:
            part = [min(left)]
            left -= {part[0]}
            for at in part:
                found = left.intersection(self.borders[at] + self.crossings[at])
                left -= found
                part += found
            parts.append(sorted(part))
        if len(parts) > 1:
            cut_off = min(reversed(parts), key=len)
            names = listing([quoted(self.names[at]) for at in cut_off[:5]] + ["more"] * (len(cut_off) > 5))
            raise ScenarioError(
                f"territories.{cut_off[0]}: {names} cannot be reached from the rest; add a border or a crossing"
            )

    def _require_all_placed(self, territories: Sequence[Territory], picture: Backdrop | None) -> None:
        places = [territory.at for territory in territories]
        for at, place in enumerate(places):
            if picture and not (place and 0 <= place[0] <= picture.width and abs(place[1]) <= picture.height):
                raise ScenarioError(
                    f"territories.{at}.at: {quoted(self.names[at])} has no place on the picture, which is"
                    f" {picture.width} by {picture.height} pixels; give its X and Y, or click it on the page"
                )
        if any(places) and None in places:
            raise ScenarioError(
                f"territories.{places.index(None)}.at: this key is missing; place every territory, or none"
            )

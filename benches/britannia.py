"""Prints the computer player's strength, for docs/rules/britannia.md."""

import aleator

EXAMPLES = ("britannia", "britannia-ireland")
SEATS = ("Purple", "Green", "Red", "Blue")


def strength(games: int = 100) -> None:
    for name in EXAMPLES:
        for seat in SEATS:
            others = {f"players.{other}.computer": "random" for other in SEATS if other != seat}
            among_random = aleator.odds(name, set=others, trials=games, seed=1).outcomes[seat].p
            alone = {f"players.{seat}.computer": "random"}
            beaten = 1 - aleator.odds(name, set=alone, trials=games, seed=1).outcomes[seat].p
            print(
                f"{name}, {seat}: wins {among_random:.1%} among random players; a random one there loses {beaten:.1%}"
            )


if __name__ == "__main__":
    strength()

"""Short posts, posts in parts, and the post that announces a commitment."""

import re

import pytest

import aleator
from helpers import DATA, battle, refusal

ROSTER_UNIT = {"like": "men", "one_profile": True, "s": 4, "a": 2, "save": "4+"}


def sealed(scenario):
    seal = aleator.seal(scenario)
    return aleator.resolve(scenario, secret=seal, phrases=["For the Lady", "Waaagh"])


@pytest.fixture(scope="module")
def alliance():
    return sealed("alliance")


def test_the_short_post_of_alliance_fits_two_messages_and_verifies(alliance):
    messages = alliance.to_discord(short=True)
    assert len(messages) == 2
    assert max(map(len, messages)) < 2000
    for post in (messages, alliance.to_bbcode(short=True), alliance.to_markdown(short=True)):
        assert aleator.verify(post).ok


def test_changing_any_figure_of_a_short_post_fails():
    post = "\n".join(sealed(battle()).to_discord(short=True))
    figures = [found.start() for found in re.finditer(r"\d+", post)]
    assert len(figures) > 50
    for at in figures:
        assert aleator.verify(f"{post[:at]}{(int(post[at]) + 1) % 10}{post[at + 1 :]}").status == "failed"


def test_a_short_post_cannot_shelter_a_false_long_box(alliance):
    assert aleator.verify("{Summary}\nWe won.\n{end}\n" + alliance.to_bbcode(short=True)).status == "failed"


@pytest.mark.parametrize("seed", range(4))
def test_a_short_post_accounts_for_every_loss_and_death(seed):
    report = aleator.replay("lords", seed=1, trial=seed)
    post = report.to_bbcode(short=True)
    rounds = re.findall(r"(?m)^Round \d+: .*", post)
    assert len(rounds) == report.rounds
    for army in report.to_dict()["sides"].values():
        lost = re.findall(rf"{army['name']} lost ([\d,]+\d|\d)", "\n".join(rounds))
        assert sum(int(each.replace(",", "")) for each in lost) == army["losses"]
        for each in army["characters"]:
            assert (f"{each['name']} ({army['name']}) falls to" in post) == (each["fate"] == "killed")


@pytest.mark.parametrize("example", ["flanks", "britannia-battle"])
def test_every_kind_of_battle_has_a_short_post(example):
    report = sealed(example)
    assert aleator.verify(report.to_bbcode(short=True)).ok


@pytest.mark.parametrize("limit", [500, 10_000, 20_000])
def test_parts_keep_to_a_forums_limit_and_verify(alliance, limit):
    parts = alliance.to_bbcode(post_limit=limit)
    assert max(len(part.replace("\n", "\r\n")) for part in parts) <= limit
    assert all(part.count("[code]") == part.count("[/code]") and "\n\n" not in part for part in parts)
    assert aleator.verify(parts).ok


def test_the_commands_shape_a_post(cli):
    assert "{Result}" in cli.text("resolve", "ford", "--seed", 1, "--format", "discord", "--short")
    parts = cli.text("resolve", "ford", "--seed", 1, "--format", "markdown", "--post-limit", 900).split(
        "\n\n"
    )
    assert len(parts) > 1
    assert max(map(len, parts)) <= 900
    assert "shapes a post" in cli.refusal("resolve", "ford", "--short")
    assert "post-limit: 10 is out of range" in refusal(aleator.resolve("ford").to_bbcode, post_limit=10)


def test_the_commitments_post_has_the_armies_and_asks_for_phrases(cli, tmp_path):
    post = cli.text("seal", "ford", "--out", tmp_path / "secret.json", "--format", "bbcode")
    report = aleator.resolve("ford", secret=tmp_path / "secret.json", phrases=["a"])
    assert all(words in post for words in ("2,000 men", "1,500 dwarfs", "reply with a phrase"))
    assert report.to_dict()["seal"]["secret"] not in post
    assert aleator.verify(report, commitment=post).to_dict()["commitment_checked"]


def test_a_rosters_unit_is_a_profile_in_a_post_and_older_posts_still_verify():
    army = {"troops": [{"name": "Fen Guard", "race": "fen-guard", "men": 500}]}
    post = sealed(battle() | {"attacker": army, "rules": {"races": {"fen-guard": ROSTER_UNIT}}}).to_bbcode()
    assert "Fen Guard: WS 3, S 4, T 3, W 1, I 3, A 2, Save 4+, Ward -" in post
    assert "one_profile" not in post
    assert aleator.verify(post).ok
    assert aleator.verify(DATA / "post-with-a-roster.txt").ok

"""What posts say, and that users' text stays text in them."""

import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._cli import main
from aleator._posts.boxes import plain_post
from aleator._runs import progress as _progress
from helpers import battle, refusal
from sealing import CLASH, SKIRMISH, fought, report_of, sealed

HOSTILE = (
    "[/code][url=http://evil.example]x[/url] ``` @everyone @here <@123> <#4> <b>&#91;i&#93; ||s|| "
    "www.evil.example discord.gg/x a@b.org {end} {Seal} \n# **b** :) \U0001f600"
)
LIVE = re.compile(r"[\[\]`@<|]|://|&#|www\.|\.(example|gg|org)")
pieces = st.sampled_from([*HOSTILE.split(" "), "`", "\r", "\u202e", " ", "\U0001f600" * 40, "é"]) | st.text(
    max_size=3
)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def inside_boxes(post):
    """The lines between fences, where all else must be our own title."""
    fence = r"\[code\]|```(?:text)?"
    outside = re.sub(rf"(?ms)^(?:{fence})\n.*?^(?:\[/code\]|```)$", "", post)
    assert re.fullmatch(r"((\[b\]|\*\*)(Sealed b|B)attle report(\[/b\]|\*\*))?\s*", outside)
    return "\n".join(re.findall(rf"(?ms)^(?:{fence})\n(.*?)^(?:\[/code\]|```)$", post))


def all_posts(report):
    return [report.to_bbcode(), report.to_markdown(), *report.to_discord()]


def test_the_summary_comes_first_then_the_dice_then_the_block():
    report = report_of("ars")
    data, post = report.to_dict(), report.to_bbcode()
    assert re.findall(r"\{([A-Z]\w+)\}", post) == ["Summary", "Battle", "Dice", "Seal"]
    summary = post[: post.index("{end}")]
    assert f"Win for {data['sides'][report.winner]['name']}" in summary
    for side, army in data["sides"].items():
        morale = "+1" if side == report.winner else "-1"
        assert (
            f"{army['name']}: {army['survivors']} of {army['men']} men survive; morale {morale}." in summary
        )
    assert all(part in summary for part in ("Count Otto: ", "Luck: ", data["seal"]["commitment"]))


def test_a_draw_and_an_unbreakable_army_change_no_morale():
    undead = {"troops": [{"men": 5000, "unbreakable": True}]}
    post = aleator.resolve(
        battle({"troops": [{"men": 5000}]}, undead, rules={"max_rounds": 1}), seed=1
    ).to_markdown()
    assert re.findall(r"men survive(.*)", post) == ["; morale unchanged.", "."]


def test_retinues_are_mentioned_only_if_there_are_any():
    none = {f"rules.ranks.{rank}.retinue": 0 for rank in ("team-leader", "leader", "council", "general")}
    post = aleator.resolve(SKIRMISH, seed=1, set=none).to_markdown()
    assert "(attacker): 200 men, led by Count Otto" in post
    assert "Rules: the ARS with the standard rulings. No character has a retinue." in post
    post = aleator.resolve(SKIRMISH, seed=1, set={"rules.ranks.leader.retinue": 0}).to_markdown()
    assert "300 men with retinues, led by Count Otto" in post
    assert "except ranks\u2024leader\u2024retinue = 0." in post


def test_luck_is_exact_only_where_that_is_quick_and_draws_no_bar(monkeypatch):
    monkeypatch.setattr(_progress, "_someone_watches", lambda: pytest.fail("a bar was considered"))
    led = {"troops": [{"men": 2000}], "characters": [{"rank": "leader"}]}
    rows = [aleator.resolve(each, seed=1).to_dict() for each in ("ford", battle(led, led))]
    assert [row["luck"]["odds"]["trials"] for row in rows] == [None, 5000]


def test_a_report_whose_luck_had_other_trials_still_verifies(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("aleator._sealed.fight.usual_trials", lambda _: 20_000)
        post = fought(SKIRMISH).to_bbcode()
    assert "by 20,000 trials" in post
    assert aleator.verify(post)


def test_a_dba_post_shows_every_die_of_the_log():
    report = report_of("dba")
    events = report.to_dict()["events"]
    dice = [each["die"] for event in events for each in (event, *event.get("sides", ())) if each.get("die")]
    assert re.findall(r"(?:rolls|die)\s+(\d)", report.to_markdown()) == [str(die) for die in dice]
    assert len(dice) > 10


@pytest.mark.parametrize("format", ["bbcode", "markdown", "discord"])
def test_unsealed_battles_make_posts_without_a_block(cli, format):
    resolved = cli.text("resolve", "ford", "--seed", 3, "--format", format)
    replayed = cli.text("replay", "morlaix", "--seed", 3, "--trial", 2, "--format", format)
    assert ("Dice from seed 3." in resolved, "Trial 2 of seed 3." in replayed) == (True, True)
    assert "{Seal" not in resolved + replayed


@pytest.mark.parametrize("system", ["ars", "dba"])
def test_no_name_or_phrase_becomes_markup(system):
    unit = {"name": HOSTILE, "men": 200}
    ars = battle({"name": HOSTILE, "troops": [unit], "characters": [{"rank": "general", "name": HOSTILE}]})
    dba = aleator.load(CLASH).set({"attacker.name": HOSTILE, "defender.commands.0.name": HOSTILE})
    report = fought(ars if system == "ars" else dba, [HOSTILE])
    for post in all_posts(report):
        assert not LIVE.search(inside_boxes(post))
        assert "everyone" in post or "{Summary" not in post
    assert all(units(message) < 2000 for message in report.to_discord())
    assert aleator.verify(report.to_discord())
    assert aleator.verify(report.to_bbcode())


@settings(max_examples=15)
@given(st.lists(pieces, max_size=4).map("".join))
def test_any_name_is_posted_and_read_back(name):
    report = fought(battle({"name": name, "troops": [{"men": 50}]}, {"troops": [{"men": 50}]}), [f"x{name}"])
    assert aleator.verify(report.to_discord()).difference is None


@given(st.lists(st.lists(pieces, max_size=60).map("".join), max_size=8))
def test_any_lines_make_a_safe_post(lines):
    messages = plain_post("discord", lines)
    assert all(units(message) < 2000 and "\n\n" not in message for message in messages if len(message) > 8)
    for post in [*messages, *plain_post("bbcode", lines), *plain_post("markdown", lines)]:
        assert not LIVE.search(inside_boxes(post))


def test_tens_of_thousands_of_dice_are_each_posted_once():
    host = {"troops": [{"men": 100_000}]}
    report = fought(battle(host, host))
    faces = "".join(str(face) for run in report.to_dict()["seal"]["dice"] for face in run["faces"])
    post, messages = report.to_markdown(), report.to_discord()
    assert len(faces) > 20_000
    assert faces in "".join(post.split())
    assert len(post) < 1.5 * len(faces)
    assert max(map(units, messages)) < 2000
    assert aleator.verify(messages)


def test_a_block_too_long_for_one_message_is_read_back():
    messages = fought("ford", [f"{n**90:x}" for n in range(2, 60)]).to_discord()
    assert sum("{Seal" in message for message in messages) > 1
    assert aleator.verify("\nGM, 21:04\n".join(messages))


def test_a_post_is_utf8_whatever_the_terminal_and_is_read_from_a_pipe(tmp_path):
    aleator.seal("ford", out=tmp_path / "secret")
    arguments = [
        "resolve",
        "ford",
        "--secret",
        str(tmp_path / "secret"),
        "--phrase",
        "Вперёд",
        "--format",
        "bbcode",
    ]
    post = CliRunner(charset="cp1252").invoke(main, arguments).stdout_bytes
    assert "Вперёд" in post.decode()
    assert CliRunner().invoke(main, ["verify", "-"], input=post).exit_code == 0


def test_a_campaign_is_sent_to_its_own_command():
    assert "aleator campaign" in refusal(aleator.seal, "four-emperors")
    game = aleator.resolve("four-emperors", seed=1, set={"rules.turns": 1})
    assert "aleator campaign" in refusal(game.to_bbcode)
    assert "Luck" not in repr(game)


@pytest.mark.parametrize("limit", [None, 500, 1000])
@pytest.mark.parametrize("style", ["bbcode", "markdown", "discord"])
def test_a_post_ends_with_the_page_that_verifies_it(style, limit):
    address = "https://example.org/" + "a_b" * 50
    parts = getattr(report_of("ars"), f"to_{style}")(post_limit=limit, page=f" {address}#battle")
    link = f"[url]{address}#verify[/url]" if style == "bbcode" else f"<{address}#verify>"
    parts = [parts] if isinstance(parts, str) else parts
    assert parts[-1].endswith(link)
    assert max(len(part) + part.count("\n") for part in parts) <= (limit or 100_000)
    assert aleator.verify(parts)


def test_the_gm_sets_the_page_once_or_for_one_post(cli, monkeypatch, tmp_path):
    sealed("ford", out=tmp_path / "secret")
    resolve = ("resolve", "ford", "--secret", tmp_path / "secret")
    monkeypatch.setenv("ALEATOR_PAGE", "https://example.org/usual")
    assert "example.org/usual#verify" in cli.text(*resolve, "--format", "bbcode")
    assert "example.org/own#" in cli.text(
        *resolve, "--format", "discord", "--page", "https://example.org/own"
    )
    assert "example.org" not in cli.text(*resolve, "--format", "bbcode", "--page", "")
    assert "example.org" not in aleator.resolve("ford", seed=1).to_bbcode()
    assert "page: it shapes a post" in cli.refusal(*resolve, "--page", "https://example.org")
    for bad in (
        "example.org",
        "javascript:alert(1)",
        "https://a.org/[/url]",
        "https://a.org/@everyone",
        "https://a.org/ x",
    ):
        assert "is not a plain web address" in cli.refusal(*resolve, "--format", "bbcode", "--page", bad)


def test_only_what_makes_sealed_posts_needs_the_page(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("ALEATOR_PAGE", "no address")
    resolve = ("resolve", "ford", "--format", "bbcode")
    assert "Battle report" in cli.text(*resolve)
    aleator.campaign.new("conquest", tmp_path / "war")
    assert "ALEATOR_PAGE: " in cli.refusal("campaign", "turn", tmp_path / "war", "--auto")
    assert "only a sealed battle" in cli.refusal(*resolve, "--page", "https://example.org")

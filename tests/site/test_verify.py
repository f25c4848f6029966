"""The verifier, against posts that the package wrote."""

import html
import re
import unicodedata

import pytest
from playwright.sync_api import expect

import aleator
from aleator._posts.block import block_lines, block_values
from aleator._posts.pasted import Pasted
from aleator._posts.report import text_checksum
from browsers import HOSTILE, go_to, press
from helpers import DATA, battle
from sealing import CLASH, PHRASES, fought, report_of

VERIFIED, FAILED = "✓ Verified", "✗ Failed"
POSTS = sorted(path for path in DATA.rglob("*.txt") if "{Seal" in path.read_text("utf-8"))
WAITING = {
    "doctrine": "charge",
    "wait": {"command": "die GROSSE"},
    "lines": [{"elements": "Cv* Cv", "at": [600, 900]}],
}
SCENARIOS = {
    "characters": "lords",
    "contingents": "alliance",
    "pits": "morlaix",
    "terrain by dice": "standard",
    "a large table": "legions",
    "search": aleator.load("standard").set({"play": "search", "effort": 0.1}),
    "one searcher": aleator.load("morlaix").set({"play.attacker": "search", "effort": 0.1}),
    "an old engine": aleator.load(DATA / "dba" / "woods.toml").set({"engine": 2}),
    "a list with options": {
        "system": "dba",
        "rules": {"preset": "dba"},
        "attacker": {"list": "1x3Kn or 3Cv (Gen), 3x3Kn, 4x4Sp or 4Cb, 4x2Ps"},
        "defender": {"list": "1x3Cv (Gen), 8x4Bd, 3x4Lb"},
    },
    "a type of one's own": {
        "system": "dba",
        "rules": {"troops": {"Bw": {"range": 240}, "Yeomen": {"like": "Bw", "v_foot": 4}}},
        "attacker": {"list": "8 Yeomen, 3 Bd, 1 Kn general"},
        "defender": {"list": "8 Sp, 4 Kn"},
    },
    "a loosely named command": CLASH
    | {"attacker": {"commands": [CLASH["attacker"]["commands"][0] | {"name": "Die Große"}, WAITING]}},
}


def check(page, post, commitment="", phrase=""):
    go_to(page, "Verify")
    page.get_by_label("The report").evaluate("(box, text) => box.value = text", post)
    page.get_by_label("The commitment").fill(commitment)
    page.get_by_label("Your own phrase").fill(phrase)
    press(page, "Verify")
    return page.locator("#verdict .verdict, #verify-form .error").text_content()


def shown_in(post):
    return re.search(r"Commitment: (\w{64})", post)[1]


def resealed(post, **changes):
    """A forger renews the checksum, which otherwise shows any edit."""
    pasted = Pasted(post)
    boxes = ["Result"] if pasted.pieces("Result") else ["Summary", "Battle", "Dice"]
    block = (
        block_values(pasted.pieces("Seal")) | {"checksum": text_checksum(map(pasted.inside, boxes))} | changes
    )
    return "\n".join([post.partition("{Seal}")[0], "{Seal}", *block_lines(block), "{end}"])


def changed(post, pattern, replacement):
    other = re.sub(pattern, replacement, post, count=1)
    assert other != post
    return other


@pytest.mark.parametrize("path", POSTS, ids=lambda path: path.relative_to(DATA).as_posix())
def test_a_released_post_verifies(page, path):
    post = path.read_text("utf-8")
    native = aleator.verify(post).to_dict()
    verdict = check(page, post, native["commitment"], *native["phrases"][:1])
    if native["system"] not in ("ars", "dba") or native["status"] == "other_engine":
        assert verdict.startswith("Only partly checked")
        assert f"its {native['dice']} dice are true" in verdict
    else:
        assert verdict.startswith("Verified as part" if native["kind"] == "turn" else VERIFIED)
        assert f"its {native['dice']:,} dice" in verdict
        assert "Not compared: " in verdict


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_new_post_verifies_short_or_long(page, name):
    report = fought(SCENARIOS[name])
    for post in (
        report.to_bbcode(short=True, page="https://example.org/a"),
        "\nGM 9:41\n".join(report.to_discord()),
    ):
        verdict = check(page, post, shown_in(post), PHRASES[1])
        assert verdict.startswith(VERIFIED)
        assert ("cannot read a list's options" in verdict) == (name == "a list with options")
        assert all(
            f"{army['name']}: {army['survivors']:,} of" in verdict
            for army in report.to_dict()["sides"].values()
        )


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("system", ["ars", "dba"])
def test_a_changed_winner_or_loss_fails_even_with_a_new_checksum(page, system, short):
    post = report_of(system).to_markdown(short=short)
    assert check(page, resealed(post), shown_in(post)).startswith(VERIFIED)
    for pattern, replacement, why in [
        (r"(Win for .*|Draw) after", "Win for Somebody after", "does not begin with the true result"),
        (r"after (\d+)", r"after 1\1", "does not begin with the true result"),
        (r": (\d+ of \d+ \w+ survive)", r": 1\1", "losses should have"),
        (r"(?m)^(.*: \d+ of \d+ \w+ survive)", r"Black \1", "losses should have"),
        (r"Count Otto: \w+|lost \d+ of", "Count Otto: fled, lost 9 of", "losses should have"),
        (r"morale [+-]1|: \w+; lost", r"\g<0> 1", "losses should have"),
        (r"\n\nLuck", "0\nLuck", "losses should end with"),
        (r"\nLuck", "  Hero: killed\nLuck", "losses should end with"),
        (r"Luck: .*", r"\g<0> They have 77 of 99 men left.", "a false result beside"),
        (r" after .*", r"\g<0>\nWin for Somebody.", "a false result beside"),
    ]:
        forged = changed(post, pattern, replacement)
        for each in (forged, resealed(forged)):
            verdict = check(page, each, shown_in(post))
            assert verdict.startswith(FAILED)
            assert why in verdict
            assert "The true result" in verdict


@pytest.mark.parametrize("system", ["ars", "dba"])
def test_a_changed_die_or_seal_fails(page, system):
    post = report_of(system).to_bbcode()
    block = block_values(Pasted(post).pieces("Seal"))
    last_die = r"(\d)(\)?\n\{end\}\n\[/code\]\n\n\[code\]\n\{Seal)"
    for forged, why in [
        (
            resealed(changed(post, last_die, lambda it: f"{int(it[1]) % 4 + 1}{it[2]}")),
            "in the order rolled, is",
        ),
        (resealed(changed(post, last_die, r"\2")), "The first difference: "),
        (changed(post, r"(\{Battle\}[^{]*?Bound 1|Round 1)", r"\g<1>1"), "its checksum differs"),
        (changed(post, r"\{Battle\}", ""), "{Battle} is missing"),
        (changed(post, r"(\{Seal\}\n.{40}).", r"\1"), "{Seal} block cannot be read"),
        (resealed(post, secret="0" * 64), "another commitment than yours"),
        (resealed(post, scenario=block["scenario"].replace("{", "{ ", 1)), "another commitment than yours"),
        (resealed(post, phrases=block["phrases"][:1]), "in the order rolled, is"),
        (resealed(post, phrases=block["phrases"][::-1]), '"phrases" is not as Aleator writes it'),
        (resealed(post, number=1), '"number" is not as Aleator writes it'),
    ]:
        verdict = check(page, forged, shown_in(post))
        assert verdict.startswith(FAILED)
        assert why in verdict
    assert "is not among those" in check(page, post, shown_in(post), PHRASES[0].replace("o", "о"))


def test_less_than_a_whole_proof_is_not_called_verified(page):
    post = report_of("ars").to_bbcode(short=True)
    assert check(page, post).startswith("True to itself, but check its commitment")
    assert check(page, post[post.index("{Seal}") :], shown_in(post)).startswith("Only the seal was pasted")


def test_names_stay_text_and_a_post_may_be_mangled_on_its_way(page):
    other = "Ørcs <|> & “{end}” a.bc: 1 of 2 men survive"
    phrases = [HOSTILE, "\U0001f409 café", "\uff5e\ufb01\ue000", "Win for us: killed"]
    post = fought(battle({"name": HOSTILE}, {"name": other}), phrases).to_bbcode()
    for pasted in (
        post,
        "\r\n".join(f"> {line}" for line in post.splitlines()),
        unicodedata.normalize("NFD", post).replace("\n", " "),
        html.escape(post).replace(" ", "&nbsp;"),
        f"{post}\nA reply quotes it all:\n{post}",
    ):
        verdict = check(
            page, pasted, f" Commitment: {shown_in(post).upper()}. ", "\U0001f409\u200b  cafe\u0301"
        )
        assert verdict.startswith(VERIFIED)
        assert HOSTILE in verdict
    expect(page.locator("#verdict img")).to_have_count(0)


def test_bad_or_oversize_input_is_refused(page):
    post, other = (report_of(system).to_bbcode() for system in ("ars", "dba"))
    assert "There is no {Seal} block" in check(page, aleator.resolve("ford", seed=1).to_bbcode())
    assert "This is JSON" in check(page, '{"format": 1}')
    assert "more than one report" in check(page, post + other)
    assert "copy all 64" in check(page, post, shown_in(post)[1:])
    assert "newer" in check(page, resealed(post, format=2))
    assert "cannot be read" in check(page, resealed(post, title=" " * 4_000_000))
    assert "limit of 8,000,000 bytes" in check(page, "Long enough. " * 620_000)

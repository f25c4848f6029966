"""Any change fails, and no journey through a forum does."""

import html
import json
import random
import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._posts.block import block_lines, block_values
from aleator._runs import reports
from aleator._sealed import verify as verifying
from aleator._sealed.fight import checksum
from aleator._sealed.verify import verify_text
from helpers import anything, battle, paths_in, refusal
from sealing import SKIRMISH, fought, report_of, sealed

SYSTEMS = pytest.mark.parametrize("system", ["ars", "dba"])


def holder_of(report, path):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        report = report[step]
    return report, last


def another(value):
    if isinstance(value, bool) or value is None:
        return not value
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return value + 1 if isinstance(value, int) else value + 1e-6


def some(items, count):
    return random.Random(1).sample(items, min(count, len(items)))


def block_of(post):
    return post[post.index("{Seal") :]


def with_block(post, **changes):
    text = re.search(r"\{Seal\}(.*?)\{end\}", post, re.DOTALL)[1]
    return post.replace(text, "\n".join(block_lines(block_values(text.split()) | changes)))


@pytest.mark.parametrize(("system", "count"), [("ars", 120), ("dba", 30)])
def test_changing_any_value_in_the_json_fails_even_with_a_new_checksum(system, count):
    true = report_of(system)
    commitment, text = true.to_dict()["seal"]["commitment"], json.dumps(true.to_dict())
    assert aleator.verify(text, commitment=commitment)
    paths = [path for path in paths_in(true.to_dict()) if path != "seal.format"]
    fields = {re.sub(r"\d+|attacker|defender", "", path): path for path in some(paths, len(paths))}
    for path in some(list(fields.values()), count):
        report = json.loads(text)
        holder, key = holder_of(report, path)
        if isinstance(holder[key], dict | list):
            del holder[key]
        else:
            holder[key] = another(holder[key])
        if path in ("seal", "luck"):
            continue  # Without these it claims less, and nothing false.
        if path != "seal.checksum":
            report["seal"]["checksum"] = checksum(report)
        verdict = aleator.verify(report)
        assert verdict.exit_code == 1, path
        assert path.startswith(("seal", "luck.odds")) or path.rpartition(".")[0] in verdict.difference


@pytest.mark.parametrize(("system", "count"), [("ars", 90), ("dba", 30)])
def test_changing_dropping_or_adding_any_character_of_a_posts_text_fails(system, count):
    post = report_of(system).to_bbcode()
    boxes = re.finditer(r"\{(?:Summary|Battle|Dice)\}(.*?)\{end\}", post, re.DOTALL)
    places = [at for box in boxes for at in range(*box.span(1)) if post[at] not in " \n>"]
    for turn, at in enumerate(some(places, count)):
        put = [another(post[at]), "", post[at] + "6"][turn % 3]
        assert aleator.verify(post[:at] + put + post[at + 1 :]).exit_code == 1, post[at - 20 : at + 20]


def test_the_first_difference_is_named():
    post = report_of("ars").to_markdown()
    line = re.search(r"Round 2\n.*?(hit on [^\n]*: )(\d)([^\n]*)", post, re.DOTALL)
    die = int(line[2]) % 6 + 1
    changed = post[: line.start(2)] + str(die) + post[line.end(2) :].replace("Otto", "Otho")
    assert aleator.verify(changed).difference == (
        f"in {{Battle}}, round 2, the post has `{line[1]}{die}{line[3]}`"
        f" where it should have `{line[1]}{line[2]}{line[3]}`"
    )
    report = report_of("ars").to_dict() | {"winner": "nobody"}
    assert (
        aleator.verify(report).difference == f'winner is "nobody", but should be "{report_of("ars").winner}"'
    )


@pytest.mark.parametrize("edit", ["{} 6", "9,999 {}", "{:.9}", "Otto died"])
def test_a_changed_line_is_quoted_as_it_was_pasted(edit):
    post = report_of("ars").to_bbcode()
    line = re.search("Morale: .*", post)[0]
    found = aleator.verify(post.replace(line, edit.format(line), 1)).difference
    assert (
        found == f"in {{Battle}}, round 1, the post has `{edit.format(line)}` where it should have `{line}`"
    )


def test_a_battle_fought_again_on_other_terms_fails_against_the_posted_commitment():
    stronger = aleator.load(SKIRMISH).set({"attacker.morale": 9})
    forged = aleator.resolve(stronger, secret=sealed(stronger))
    assert aleator.verify(forged)
    assert "another commitment" in aleator.verify(forged, commitment=sealed(SKIRMISH).commitment).difference


def test_changes_to_the_block_fail():
    post = report_of("ars").to_bbcode()
    phrases = report_of("ars").to_dict()["seal"]["phrases"]
    assert aleator.verify(with_block(post))
    for changes in [
        {"phrases": phrases[:1]},
        {"phrases": phrases[::-1]},
        {"secret": "0" * 64},
        {"engines": {"ars": 99}},
        {"number": 1},
        {"luck": None},
        {"luck": 100},
        {"luck": "x"},
    ]:
        assert aleator.verify(with_block(post, **changes)).exit_code == 1, changes
    at = post.index("{Seal}") + 50
    assert "cannot be read" in aleator.verify(post[:at] + another(post[at]) + post[at + 1 :]).difference


def test_text_cannot_slip_past_by_losing_its_marks_or_a_message():
    post, messages = report_of("ars").to_bbcode(), report_of("ars").to_discord()
    assert "without its" in aleator.verify(re.sub(r"\{(Summary|Battle|Dice)\}", "", post)).difference
    assert "should end before" in aleator.verify(f"{post} {{Summary}} Otto died {{end}}").difference
    for lost in range(len(messages) - 1):
        assert aleator.verify(messages[:lost] + messages[lost + 1 :]).exit_code == 1


@pytest.mark.parametrize("added", ["{Correction} Otto died", "{note: Otto died}", "{ Otto died"])
def test_a_brace_does_not_hide_text_that_is_added_to_a_box(added):
    post = report_of("ars").to_bbcode().replace("{end}", f"{added}\n{{end}}", 1)
    assert "{Summary} does not run to its {end}" in aleator.verify(post).difference


def test_text_beside_a_report_is_said_to_be_unchecked():
    for report in (report_of("ars").to_bbcode(), json.dumps(report_of("ars").to_dict())):
        assert "is not compared: trust only" in repr(aleator.verify(f"Otto died.\n{report}"))


def test_an_unseen_mark_cannot_turn_a_number_round():
    post = report_of("ars").to_bbcode()
    assert aleator.verify(post.replace("of 300", "of 3\u200f0\u200f0", 1)).exit_code == 1
    assert aleator.verify(post.replace("\n", "\u200f\n\u200f"))
    named = aleator.load(SKIRMISH).set({"attacker.name": "1\u200f2"})
    assert aleator.verify(fought(named).to_bbcode())


def test_a_phrase_cannot_be_respaced_for_the_dice_and_put_right_in_the_post():
    post = fought(SKIRMISH, ["Forthe Emp eror"]).to_bbcode()
    assert aleator.verify(post)
    assert "spaces a phrase" in aleator.verify(post.replace("Forthe Emp eror", "For the Emperor")).difference
    assert aleator.verify(fought(SKIRMISH, ["war cry", "warcry"]).to_bbcode())


def test_a_look_alike_phrase_is_warned_of_and_caught_when_the_true_one_is_given():
    report = fought(SKIRMISH, ["F\u043er the Emperor"])
    assert "look alike" in repr(aleator.verify(report))
    assert "not among" in aleator.verify(report, phrases="For the Emperor").difference


def test_a_false_luck_does_not_pass_for_another_releases_report(monkeypatch):
    post = with_block(block_of(report_of("dba").to_bbcode()), luck=0)
    monkeypatch.setattr(verifying._core, "VERSION", "99.0.0")
    assert aleator.verify(post).exit_code == 1


def test_a_key_given_twice_fails():
    text = json.dumps(report_of("ars").to_dict())
    assert "twice" in aleator.verify('{"winner": "draw", ' + text[1:]).difference


JOURNEYS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "ansi": lambda text: text.encode("cp1252"),
    "wrapped": lambda text: textwrap.fill(text, 37),
    "one line": lambda text: " ".join(text.split()),
    "quoted": lambda text: textwrap.indent(textwrap.fill(text, 60), "> > "),
    "indented": lambda text: textwrap.indent(text, "\t").replace("  ", "\u00a0 "),
    "typeset": lambda text: re.sub('"(.*?)"', r"“\1”", text).replace("'", "’").replace("->", "→"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "page source": lambda text: html.escape(text),
    "rendered": lambda text: re.sub(r"\[/?(b|code)\]|```\w*|\*\*", "Code: Select all", text),
    "in a thread": lambda text: f'GM wrote {{"hi"}}:\n[quote="GM"]{text}[/quote]\nGood {{game}}!\n> {text}',
}


@pytest.mark.parametrize("journey", JOURNEYS)
@SYSTEMS
def test_a_post_survives(system, journey):
    report = report_of(system)
    chat = "".join(f"\nGM — Today at 9:{at:02} PM\n{each}" for at, each in enumerate(report.to_discord()))
    for post in (report.to_bbcode(), report.to_markdown(), chat):
        verdict = verify_text(JOURNEYS[journey](post))
        assert (verdict.difference, verdict.ok, verdict.to_dict()["text_compared"]) == (None, True, True)


def test_json_survives_another_programs_saving():
    report = json.loads(
        json.dumps(report_of("ars").to_dict()), parse_float=lambda text: float(f"{float(text):.15g}")
    )
    text = json.dumps(report, indent=2, sort_keys=True, ensure_ascii=False).replace(".0,", ",")
    assert aleator.verify(f"```json\n{text}\n```".encode("utf-8-sig"))


def test_json_survives_having_its_accents_parted():
    report = fought(SKIRMISH, ["\u00c0 moi, \ud55c\uad6d!"])
    text = json.dumps(report.to_dict(), ensure_ascii=False)
    assert aleator.verify(unicodedata.normalize("NFD", text)).difference is None


def test_json_survives_a_near_certainty_being_saved_as_1(monkeypatch):
    true_luck = reports.luck
    monkeypatch.setattr(reports, "luck", lambda *given: true_luck(*given) | {"outcome": {"p": 1 - 2**-53}})
    text = json.dumps(fought(SKIRMISH).to_dict())
    assert "0.9999999999999999" in text
    assert aleator.verify(text.replace("0.9999999999999999", "1")).difference is None


@SYSTEMS
def test_the_block_alone_gives_the_true_result(system):
    report = report_of(system)
    verdict = aleator.verify(block_of(report.to_markdown()))
    assert (verdict.ok, verdict.report.to_dict()) == (True, report.to_dict())
    assert "no marked text was there to compare" in repr(verdict)
    assert report.to_markdown().split("{Summary}\n")[1].splitlines()[0] in repr(verdict)


@SYSTEMS
def test_another_engine_checks_the_commitment_and_every_die(system, monkeypatch, cli, tmp_path):
    report, post = report_of(system).to_dict(), report_of(system).to_bbcode()
    count = sum(len(run["faces"]) for run in report["seal"]["dice"])
    monkeypatch.setattr(verifying, "plays", lambda *_: False)
    monkeypatch.setattr(verifying, "sealed_report", None)
    for text in (json.dumps(report), post):
        (tmp_path / "report").write_text(text, "utf-8")
        result = cli.run("verify", tmp_path / "report", "--commitment", report["seal"]["commitment"])
        assert (result.exit_code, f"its {count} dice are true" in result.stdout) == (3, True)
        assert f"Aleator {aleator.__version__}, with {system} engine {report['engine']}," in result.stdout
        assert aleator.verify(text, commitment="0" * 64).exit_code == 1

    assert "checksum" in aleator.verify(report | {"rounds": 99}).difference
    assert "checksum" in aleator.verify(post.replace("survive", "survived")).difference
    last = report["seal"]["dice"][-1]["faces"]
    last[-1] = last[-1] % 6 + 1
    false_post = re.sub(r"\d(?=\n\{end\}\n\[/code\]\n\n\[code\]\n\{Seal)", str(last[-1]), post)
    for false in (report, false_post):
        assert aleator.verify(false).difference.startswith(f"die {count}, in the order rolled")


def test_what_is_not_one_sealed_report_is_refused():
    unsealed = aleator.resolve("ford", seed=1)
    two = report_of("ars").to_bbcode() + report_of("dba").to_bbcode()
    for text, why in [
        (unsealed, "--secret"),
        (unsealed.to_bbcode(), "--secret"),
        ("", "no {Seal}"),
        (two, "one at a time"),
        (json.dumps(report_of("ars").to_dict())[:-9], "not valid JSON"),
        (with_block(report_of("ars").to_bbcode(), format=2), "upgrade"),
        (5, "not a report"),
    ]:
        assert why in refusal(aleator.verify, text)


def test_a_report_names_no_file(tmp_path):
    (tmp_path / "post").write_text(report_of("ars").to_bbcode(), "utf-8")
    assert "no {Seal}" in refusal(verify_text, str(tmp_path / "post"))
    named = with_block(block_of(report_of("ars").to_bbcode()), scenario='"ford"')
    assert "not a scenario" in verify_text(named).difference


def test_work_is_bounded():
    block = block_of(report_of("ars").to_bbcode())
    assert "cannot be read" in verify_text(with_block(block, title=" " * 4_000_000)).difference
    assert "120 seconds" in refusal(
        verify_text, with_block(block_of(report_of("dba").to_bbcode()), luck=2**32 - 1)
    )
    wall = {"troops": [{"men": 1_000_000, "t": 10, "w": 10, "save": 2}]}
    endless = with_block(block, scenario=json.dumps(battle(wall, wall)), luck=None)
    assert "0.05 seconds" in refusal(verify_text, endless, max_seconds=0.05)


@settings(max_examples=60)
@given(st.data(), anything)
def test_nothing_in_a_seal_crashes_verify(data, value):
    report = report_of("ars").to_dict()
    paths = [path for path in paths_in(report) if re.match(r"seal\.(?!format|dice\.\d+\.faces\.)|luck", path)]
    holder, key = holder_of(report, data.draw(st.sampled_from(paths)))
    is_same, holder[key] = json.dumps(holder[key]) == json.dumps(value), value
    try:
        assert aleator.verify(report, max_seconds=1).ok == is_same
    except aleator.ScenarioError as error:
        assert "seconds" in str(error)  # noqa: PT017


def test_a_share_of_luck_on_a_half_verifies_rounded_either_way(monkeypatch):
    """Python 3.12 changed the last digit of a sum, and such posts were written under each."""

    def luck_of(share):
        monkeypatch.setattr(
            "aleator._runs.luck._rank", lambda *_: {"mean": 1.0, "fewer": share, "same": 0.0, "more": 0.0}
        )

    posts = {}
    for share in (0.255 - 1e-16, 0.255 + 1e-16, 0.27):
        luck_of(share)
        post = fought(SKIRMISH).to_bbcode()
        posts[re.search(r"fewer men in (\d+)%", post)[1]] = post
    luck_of(0.255)
    assert {shown: aleator.verify(post).ok for shown, post in posts.items()} == {
        "25": True,
        "26": True,
        "27": False,
    }


def test_a_seal_spells_out_a_list_with_options_and_cannot_spell_it_falsely():
    lists = {"system": "dba", "attacker": {"list": "1x3Kn (Gen), 4x4Sp or 4Cb"}, "defender": {"list": "5 Bd"}}
    report = fought(lists)
    assert "has options, and the first is taken" in report.to_bbcode()
    stated = json.loads(aleator.verify(report).to_dict()["scenario"])
    assert stated["attacker"]["fielded"] == "1 Irr Kn(O) general, 4 Irr Sp(O)"
    assert "fielded" not in stated["defender"]
    assert aleator.load(stated).to_dict() == aleator.load(lists).to_dict()
    stated["attacker"]["fielded"] = "1 Irr Kn(O) general, 4 Irr Cb(O)"
    assert refusal(aleator.load, stated).startswith("attacker.fielded: this is not what the list gives")

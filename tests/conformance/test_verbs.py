"""Each verb gives one answer in Python and at the command line, or else the same clear refusal."""

import json
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import click
import pytest
from matplotlib.figure import Figure

import aleator
from aleator._cli import main
from helpers import refusal

RUN = {"trials": 2, "seed": 1}


class Call(NamedTuple):
    """Python takes `arguments`, the command takes `words` in their place, and both take `options`."""

    options: dict
    arguments: tuple = ()
    words: tuple = ()


class Verb(NamedTuple):
    call: Callable = lambda *_: Call(RUN)
    """It is given the example, and the path and value of a number that can rise by one."""

    applies: Callable = lambda example: True


def has_races(example):
    return example.system.tournament(None, {}) is not None


BUDGETS = {"ars": {"gold": 1000}, "dba": {"points": 40, "types": "Bd"}, "four-emperors": {}, "de-excidio": {}}

VERBS = {
    "odds": Verb(),
    "resolve": Verb(lambda *_: Call({"seed": 1})),
    "replay": Verb(lambda *_: Call({"seed": 1, "trial": 3})),
    "sweep": Verb(lambda _, path, n: Call(RUN, ({path: [n, n + 1]},), ("--vary", f"{path}={n},{n + 1}"))),
    "balance": Verb(
        lambda example, path, n: Call(
            RUN | {"for_": example.outcomes[0]}, (path, n, n + 1), ("--vary", f"{path}={n}:{n + 1}")
        )
    ),
    "tune": Verb(
        lambda example, path, n: Call(
            RUN, ({path: (n, n + 1)}, "length<=3"), ("--vary", f"{path}={n}:{n + 1}", "--target", "length<=3")
        )
    ),
    "compare": Verb(lambda _, path, n: Call(RUN | {"set": {path: n + 1}})),
    "sensitivity": Verb(applies=lambda example: any(example.system.steps())),
    "measures": Verb(applies=lambda example: not example.is_campaign),
    "report": Verb(
        lambda *_: Call(RUN, words=("--out", "page.html")),
        lambda example: not example.is_campaign and any(example.system.steps()),
    ),
    "matchups": Verb(applies=lambda example: has_races(example) or bool(example.system.doctrines())),
    "robustness": Verb(),
    "prices": Verb(applies=has_races),
    "best": Verb(
        lambda example, *_: Call(RUN | {"armies": 1, "top": 1} | BUDGETS.get(example.system.name, {})),
        lambda example: example.system.name in BUDGETS,
    ),
}


def as_flags(options):
    for key, value in options.items():
        values = [f"{path}={to}" for path, to in value.items()] if isinstance(value, dict) else [value]
        for each in values:
            yield from (f"--{key.rstrip('_')}", each)


def without_timing(value):
    if isinstance(value, dict):
        return {key: without_timing(each) for key, each in value.items() if key != "timing"}
    return value


def assert_shows_itself(result):
    data = result.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_dict(), repr(copy)) == (data, repr(result))
    assert "al-answer" in copy._repr_html_()
    assert not copy.to_frame().empty
    assert copy.plot(Figure().add_subplot()).has_data()


@pytest.fixture
def few_races(example, monkeypatch):
    """Every pair of races fights at every budget, which would take most of this suite's time."""
    kind = type(example.system)
    whole = kind.tournament

    def shortened(*arguments):
        if tournament := whole(*arguments):
            kept = {tournament.standard, *list(tournament.prices)[-2:]}
            tournament.prices = {race: price for race, price in tournament.prices.items() if race in kept}
        return tournament

    monkeypatch.setattr(kind, "tournament", shortened)


def test_no_command_that_takes_a_scenario_is_left_out():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    wanted = {name for name, each in commands.items() if "scenario" in [param.name for param in each.params]}
    assert wanted - VERBS.keys() == {"seal", "trials", "global-sensitivity"}, (
        "Only these have files of tests to themselves."
    )


@pytest.mark.usefixtures("few_races")
@pytest.mark.parametrize("verb", VERBS)
def test_a_verb_answers_or_refuses_alike_in_python_and_as_a_command(example, verb, cli):
    options, arguments, words = VERBS[verb].call(example, *example.number)
    command = [verb, example.name, *words, *as_flags(options)]
    if not VERBS[verb].applies(example):
        why = refusal(getattr(aleator, verb), example.name, *arguments, **options)
        assert re.fullmatch(r"\w+: .+; .+", why), "A refusal names a key, says why, and offers a mend."
        assert why in cli.refusal(*command)
        return
    result = getattr(aleator, verb)(example.scenario, *arguments, **options)
    assert without_timing(cli.json(*command)) == without_timing(result.to_dict())
    assert list(result.to_dict().items())[:3] == list(example.system.heading().items())
    assert_shows_itself(result)


@pytest.mark.usefixtures("quick_maps")
@pytest.mark.parametrize("format", ["text", "html", "bbcode", "markdown", "discord"])
def test_a_game_is_given_in_a_format_or_refused(example, format, cli):
    done = cli.run("replay", example.name, "--seed", 1, "--trial", 0, "--format", format, "--out", "game")
    if done.exit_code == 0:
        assert Path("game").read_text("utf-8").strip()
    else:
        assert (done.exit_code, "format: " in done.stderr, Path("game").exists()) == (2, True, False)
        assert format == "html" or (format != "text" and example.is_campaign)


@pytest.mark.parametrize(
    "command", [["odds", "--trials", 2], ["replay", "--trial", 0, "--bound", -1]], ids=lambda words: words[0]
)
def test_a_picture_is_drawn_or_refused(example, command, cli):
    done = cli.run(*command, example.name, "--seed", 1, "--format", "svg")
    if done.exit_code == 0:
        assert ElementTree.fromstring(done.stdout).tag.endswith("svg")
    else:
        assert (done.exit_code, "format: " in done.stderr) == (2, True)

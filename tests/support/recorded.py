"""Reads what the first release recorded, and finds today's answers to the same questions."""

import hashlib
import inspect
import json
import lzma
import math
from pathlib import Path

import click

import aleator
from aleator._systems.load import as_it_was
from helpers import DATA

RECORDED = DATA / "format-1" / "recorded"


def name_of(path):
    return path.name.split(".")[0]


def read(path):
    data = path.read_bytes()
    return json.loads(lzma.decompress(data) if path.suffix == ".xz" else data)


def assert_kept(then, now, path="the value"):
    """Every recorded key must keep its place and its value. New keys may stand among them."""
    if isinstance(then, dict):
        assert isinstance(now, dict), path
        assert [key for key in now if key in then] == list(then), path
        for key, value in then.items():
            assert_kept(value, now[key], f"{path}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list), path
        for at, (old, new) in enumerate(zip(then, now, strict=False)):
            assert_kept(old, new, f"{path}.{at}")
        assert len(now) == len(then), path
    else:
        assert type(now) is type(then), path
        # The last digits of an interval or a fit depend on the platform's maths library.
        assert math.isclose(now, then, rel_tol=1e-9, abs_tol=1e-12) if type(then) is float else now == then, (
            path
        )


def shown(result):
    return {"json": json.loads(json.dumps(result.to_dict())), "text": repr(result).splitlines()}


def as_released(source):
    """The scenario under the engine that its system had in the first release, and an example with its data."""
    scenario = aleator.load(as_it_was(source, 1))
    return scenario.set({"engine": 2 if scenario.system == "dba" else 1})


def signature(example, trials, columns):
    rows = aleator.trials(as_released(example), trials, seed=1)[columns]
    return hashlib.sha256(rows.to_csv(index=False, lineterminator="\n").encode()).hexdigest()


def without_values(value):
    return {key: without_values(each) for key, each in value.items()} if isinstance(value, dict) else None


def repeatable(data):
    """A command's JSON, with only the keys of whatever differs from run to run."""
    drawn = {"timing", "commitment", "release", "engines"}
    return {key: without_values(value) if key in drawn else value for key, value in data.items()}


def before_the_seal(post):
    """The seal is compressed, and two builds of zlib need not give the same bytes."""
    return post.partition("{Seal}")[0].splitlines()


def next_turn(folder, options):
    """A campaign's next report and files. The new commitment is left out, since it binds the release."""
    report = aleator.campaign.turn(folder, **options)
    data = report.to_dict()
    files = {
        path.relative_to(folder).as_posix(): before_the_seal(path.read_text("utf-8"))
        for place in (data["result"], data["orders"])
        for path in sorted(Path(place).rglob("*.txt"))
    }
    text = json.dumps(shown(report) | {"files": files})
    return json.loads(text.replace(data["commitment"], "the next commitment"))


def public_names():
    modules = {"aleator": aleator, "aleator.campaign": aleator.campaign}
    return {
        f"{at}.{name}": getattr(module, name) for at, module in modules.items() for name in module.__all__
    }


def parameters(function):
    """Each parameter as it is written, such as `*, seed=None`, but for its type."""
    return [
        ("*, " if each.kind is each.KEYWORD_ONLY else "") + str(each.replace(annotation=each.empty))
        for each in inspect.signature(function).parameters.values()
    ]


def commands(command, name="aleator"):
    """Each command's arguments and flags, with the choices of any that has them."""
    words = []
    for each in command.params:
        optional = " (optional)" * (not each.required)
        if isinstance(each, click.Argument):
            words.append(each.name.upper() + optional)
        else:
            values = (
                [""] if each.is_flag else [f" {value}" for value in getattr(each.type, "choices", ["VALUE"])]
            )
            more = optional + " (repeatable)" * each.multiple
            words += [flag + value + more for flag in each.opts + each.secondary_opts for value in values]
    found = {name: words}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for below in command.list_commands(context):
            found |= commands(command.get_command(context, below), f"{name} {below}")
    return found

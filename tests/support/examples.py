"""Finds the package's examples, and what a test needs to know of each, without naming any system."""

import contextlib
import tomllib
from functools import cached_property

import aleator
from aleator._systems.base import system_named
from aleator._systems.load import examples
from helpers import paths_in

_SYSTEM_OF = {name: tomllib.loads(path.read_text("utf-8"))["system"] for name, path in examples().items()}


def with_system(name, system):
    """A test's id, by which `-k` can choose one system's tests."""
    return name if system is None or system in name else f"{system}-{name}"


def example_id(name):
    return with_system(name, _SYSTEM_OF[name])


class Example:
    def __init__(self, name):
        self.name = name
        self.system_name = _SYSTEM_OF[name]

    def __repr__(self):
        return example_id(self.name)

    @cached_property
    def scenario(self):
        return aleator.load(self.name)

    @property
    def system(self):
        return self.scenario._compiled()

    @property
    def is_campaign(self):
        return system_named(self.system_name).view.is_campaign

    @property
    def outcomes(self):
        return list(self.system.core.outcomes())

    @cached_property
    def number(self):
        """The path and value of a whole number that can rise by one, and leave the same players in the game."""
        for path in paths_in(self.scenario.to_dict()):
            if type(value := self.scenario._at(path)) is int:
                with contextlib.suppress(aleator.ScenarioError):
                    if (
                        list(self.scenario.set({path: value + 1})._compiled().core.outcomes())
                        == self.outcomes
                    ):
                        return path, value
        raise AssertionError(f"{self.name} has no number to vary")


EXAMPLES = [Example(name) for name in _SYSTEM_OF]
BATTLES = [example for example in EXAMPLES if not example.is_campaign]
CAMPAIGNS = [example for example in EXAMPLES if example.is_campaign]

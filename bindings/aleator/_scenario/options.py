"""Checks the options that the verbs share, before any work."""

import os
from typing import Literal, cast, get_args

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._scenario.values import choose, number, whole_number

Method = Literal["auto", "exact", "simulate"]

MAX_SEED = 2**64 - 1


def count(name: str, value: object, least: int, most: int) -> int:
    with blamed_on(name), core_refusals():
        return whole_number(value, least, most)


def method(value: object) -> Method:
    with blamed_on("method"), core_refusals():
        return cast(Method, choose(value, get_args(Method)))


def trials(value: object, most: int = _core.MAX_TRIALS) -> int | None:
    return None if value is None else count("trials", value, 1, most)


def seed(value: object) -> int:
    """A drawn seed is below 2^53, so that it survives JSON readers that use doubles."""
    return int.from_bytes(os.urandom(8)) >> 11 if value is None else count("seed", value, 0, MAX_SEED)


def threads(value: object) -> int:
    return _core.worker_count(0 if value is None else count("threads", value, 1, _core.MAX_THREADS))


def chance(name: str, value: object) -> float:
    """Reads 0.05 or "5%"."""
    in_percent = isinstance(value, str) and value.strip().endswith("%")
    with blamed_on(name), core_refusals():
        return float(number(str(value).strip()[:-1]) / 100 if in_percent else number(value))


def precision(value: object) -> float | None:
    if value is None:
        return None
    margin = chance("precision", value)
    if not _core.FINEST_PRECISION <= margin < 1:
        finest = f"{_core.FINEST_PRECISION:f}"
        raise ScenarioError(
            f"precision: {quoted(value)} is out of range; use {finest} or more, and less than 1"
        )
    return margin

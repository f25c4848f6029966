"""Every name, parameter, command, flag, route and JSON key of the first release is still offered."""

import json
import shutil
from contextlib import closing
from functools import partial, reduce
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import aleator
from aleator._cli import main
from examples import with_system
from helpers import DATA
from recorded import (
    RECORDED,
    as_released,
    assert_kept,
    commands,
    name_of,
    parameters,
    public_names,
    read,
    repeatable,
)

INTERFACE = read(RECORDED / "interface.json")


def test_every_name_is_exported():
    assert set(INTERFACE["names"]) <= public_names().keys()


@pytest.mark.parametrize("name", INTERFACE["functions"])
def test_a_function_takes_the_same_calls(name):
    function = reduce(getattr, name.split(".")[1:], aleator)
    then, now = INTERFACE["functions"][name], parameters(function)
    placed = [each for each in then if not each.startswith("*")]
    assert now[: len(placed)] == placed
    assert {each for each in then if not each.startswith("**")} <= set(now)
    assert [each for each in now if each not in then and "=" not in each and not each.startswith("**")] == []


@pytest.mark.parametrize(
    "call",
    [
        partial(aleator.sweep, "ford", {"defender.defence": [1]}),
        partial(aleator.balance, "ford", "defender.defence", 1, 2),
        partial(aleator.compare, "ford", "lords"),
        partial(aleator.sensitivity, "ford", {"defender.defence": 1}),
    ],
    ids=lambda call: call.func.__name__,
)
def test_the_lab_takes_the_options_that_its_signatures_gather(call):
    result = call(method="simulate", trials=1000, precision=0.1, seed=3, threads=1, progress=False).to_dict()
    assert (result["method"], result["seed"]) == ("simulate", 3)


def test_every_command_has_its_arguments_and_flags():
    now = commands(main)
    for name, words in INTERFACE["commands"].items():
        assert [word for word in now[name] if word in words and word[0] != "-"] == [
            word for word in words if word[0] != "-"
        ]
        assert set(words) <= set(now[name]), name
        assert [word for word in now[name] if word not in words and "(optional)" not in word] == []


def command_id(path):
    return with_system(name_of(path), read(path)["json"].get("system"))


@pytest.mark.parametrize("path", sorted((RECORDED / "commands").iterdir()), ids=command_id)
def test_a_command_gives_the_same_json(cli, path, tmp_path, monkeypatch):
    then = read(path)
    for folder in (RECORDED / "sheet", DATA / "format-1" / "sealed"):
        shutil.copytree(folder, tmp_path / folder.name)
    monkeypatch.chdir(tmp_path)
    verb, engine = then["command"][0], then["json"].get("engine")
    takes_engine = verb in {"odds", "balance", "matchups"} and then["json"]["system"] != "ars"
    if takes_engine:
        Path("then.toml").write_text(as_released(then["command"][1]).to_toml(), "utf-8")
        then["command"][1] = "then.toml"
    now = repeatable(cli.json(*then["command"]))
    if verb == "combat":
        now["engine"] = engine
    if verb == "bench":  # It always plays today's engines.
        then["json"]["signature"] = now["signature"]
        for name, run in now["scenarios"].items():
            if run["engine"] != then["json"]["scenarios"][name]["engine"]:
                del then["json"]["scenarios"][name]
    assert_kept(then["json"], now)


def test_the_page_has_its_routes(tmp_path):
    server = aleator.serve(port=0, browser=False, folder=tmp_path, wait=False)
    host = urlsplit(server.url).netloc

    def request(method, path, body=None):
        with closing(HTTPConnection(host, timeout=300)) as connection:
            headers = {"origin": f"http://{host}", "content-type": "application/json"}
            connection.request(method, path, body and json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, reply.read()

    try:
        for route, status in INTERFACE["routes"].items():
            method, path = route.split()
            assert request(method, path, {"unknown": 1} if method == "POST" else None)[0] == status, route
        _, watched = request("POST", "/ask/watch", {"scenario": aleator.load("flanks").to_dict()})
        assert request("GET", json.loads(watched)["url"])[0] == 200
    finally:
        server.stop()

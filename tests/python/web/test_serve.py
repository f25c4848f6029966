"""Starting and stopping."""

import asyncio
import json
import queue
import signal
import socket
import subprocess
import sys
import webbrowser
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

import aleator
from aleator._web import serve
from helpers import refusal


def page_at(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read().decode()


def test_the_command_prints_its_address_and_stops_quietly_on_ctrl_c(tmp_path):
    command = [
        "-m",
        "aleator",
        "serve",
        "--port",
        "0",
        "--no-browser",
        "--folder",
        tmp_path,
        "--format",
        "json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *command], **pipes) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert "Set up a battle" in page_at(url)
            process.send_signal(signal.SIGINT)
            # The workers share standard error, so it closes only once they too have gone.
            assert (process.communicate(timeout=120), process.returncode) == ((b"", b""), 0)
        finally:
            process.kill()


def test_a_notebook_gets_its_cell_back_and_a_free_port_if_the_usual_one_is_taken(
    tmp_path, monkeypatch, capsys
):
    async def cell():
        return aleator.serve(folder=tmp_path)

    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serve, "USUAL_PORT", taken.getsockname()[1])
        server = asyncio.run(cell())
    try:
        assert urlsplit(server.url).port != serve.USUAL_PORT
        assert opened.get(timeout=120) == server.url
        assert server.url in capsys.readouterr().out
        assert "Set up a battle" in page_at(server.url)
        (listener,) = server._uvicorn.servers[0].sockets
        assert listener.getsockname()[0] == "127.0.0.1"
    finally:
        server.stop()
    assert listener.fileno() == -1


def test_a_port_that_was_asked_for_is_never_swapped(tmp_path, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port: {port} is in use" in cli.refusal("serve", "--port", port, "--folder", tmp_path)
    assert "port" in cli.refusal("serve", "--port", "70000", "--folder", tmp_path)


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert refusal(aleator.serve, folder=tmp_path / "file").startswith("folder: ")


@pytest.mark.parametrize("package", ["starlette", "uvicorn"])
def test_without_the_extra_it_says_how_to_get_it(monkeypatch, cli, package):
    monkeypatch.setitem(sys.modules, package, None)
    assert f'"{sys.executable}" -m pip install {package}' in cli.refusal("serve")

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from aleator._cli import main

os.environ["MPLBACKEND"] = "agg"
os.environ.pop("ALEATOR_PAGE", None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

GOLDEN = Path(__file__).parent / "data" / "golden"


def pytest_addoption(parser):
    parser.addoption(
        "--rewrite-golden", action="store_true", help="Replace the golden files with today's output."
    )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which CI does not allow.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("ALEATOR_CACHE", str(folder))
    return folder


@pytest.fixture
def golden(request):
    def compare(name, text):
        if request.config.getoption("--rewrite-golden"):
            (GOLDEN / name).write_text(text, "utf-8")
        assert text == (GOLDEN / name).read_text("utf-8")

    return compare


class Cli:
    def run(self, *arguments):
        return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)

    def text(self, *arguments):
        result = self.run(*arguments)
        complaints = [line for line in result.stderr.splitlines() if not line.startswith("This should take")]
        assert (result.exit_code, complaints) == (0, [])
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--format", "json"))

    def refusal(self, *arguments):
        result = self.run(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture
def cli():
    return Cli()

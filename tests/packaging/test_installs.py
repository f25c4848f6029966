"""The wheel, the CMake package and a new system, all from one clean build that ignores the machine's libraries."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from filelock import FileLock

import aleator
from helpers import ROOT

FORD_ATTACKER = 0.3388665833
HERE = Path(__file__).parent
PIP = (sys.executable, "-m", "pip")


def run(*command, cwd):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, env=os.environ | {"PATH": path})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def add_the_tiny_system(source):
    """These are the steps of architecture.md: new files, and one line in the list of systems."""
    shutil.copytree(HERE / "tiny", source, dirs_exist_ok=True)
    systems = source / "sim" / "registry" / "systems.cpp"
    systems.write_text(systems.read_text().replace("\n// clang-format on", " EACH(tiny, declare)\n", 1))


def install(folder):
    source = shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "build", "*.so"))
    add_the_tiny_system(source)
    # Optimising would treble the time, and changes nothing about what is installed.
    settings = [
        "-Ccmake.args=-DALEATOR_SYSTEM_DEPS=OFF",
        "-Ccmake.build-type=None",
        f"-Cbuild-dir={folder}/build",
    ]
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", *settings, source, cwd=folder)
    venv.create(folder / "env")
    run(
        *PIP,
        "--python",
        folder / "env/bin/python",
        "install",
        "--no-compile",
        *folder.glob("*.whl"),
        cwd=folder,
    )
    run("cmake", "--install", "build", "--component", "library", "--prefix", folder / "prefix", cwd=folder)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """Parallel workers share one build."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "installed"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            install(folder)
    return folder


def test_a_wheel_runs_in_a_new_environment_on_its_own_tbb(installed, tmp_path):
    python = installed / "env" / "bin" / "python"
    odds = json.loads(run(python.with_name("aleator"), "odds", "ford", "--format", "json", cwd=tmp_path))
    assert odds["outcomes"]["attacker"]["p"] == pytest.approx(FORD_ATTACKER, abs=1e-8)

    run(python.with_name("aleator"), "campaign", "new", "conquest", "war", cwd=tmp_path)
    assert (tmp_path / "war" / "turn-000" / "result" / "map.png").exists()

    (package,) = (installed / "env" / "lib").glob("*/site-packages/aleator")
    assert list((package / "lib" / "tbb-licence").iterdir())
    assert not (package.parent / "include").exists()
    if sys.platform == "linux":
        script = "import aleator; aleator.odds('ford', trials=99); print(open('/proc/self/maps').read())"
        loaded = {word for word in run(python, "-c", script, cwd=tmp_path).split() if "libtbb.so" in word}
        assert loaded == {str(package / "lib" / "libtbb.so.12")}


def test_the_cmake_package_serves_cpp_programs(installed, tmp_path):
    run(
        "cmake", HERE / "consumer", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={installed / 'prefix'}", cwd=tmp_path
    )
    run("cmake", "--build", ".", cwd=tmp_path)

    exact, simulated = map(float, run(tmp_path / "ford", cwd=tmp_path).split())
    assert exact == pytest.approx(FORD_ATTACKER, abs=1e-6)
    assert simulated == aleator.odds("ford", trials=1_000_000, seed=7).outcomes["attacker"].p

    for name in ("alliance", "morlaix", "conquest", "four-emperors", "de-excidio", "britannia"):
        (tmp_path / "scenario.json").write_text(json.dumps(aleator.load(name).to_canonical()))
        played = json.loads(run(tmp_path / "play", "scenario.json", "3", cwd=tmp_path))
        odds = aleator.odds(name, trials=3, seed=7).to_dict()
        assert played["outcomes"] == odds["outcomes"]


def test_a_new_system_passes_the_conformance_suite(installed):
    # The test tools come from this environment, and Aleator from the new one.
    script = (
        "import sys, aleator; aleator.load('tiny');"
        f"sys.path.append({str(Path(pytest.__file__).parents[1])!r}); import pytest;"
        "sys.exit(pytest.main(['tests/conformance', '-q', '-k', 'tiny']))"
    )
    assert " passed" in run(installed / "env" / "bin" / "python", "-c", script, cwd=installed / "source")

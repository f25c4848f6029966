"""Both ways to install Aleator, from clean builds that ignore the machine's TBB, Boost and Eigen."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import aleator
from helpers import ROOT

FORD_ATTACKER = 0.3388665833
OPTIONS = ["-DALEATOR_SYSTEM_DEPS=OFF", "-DALEATOR_UNITY=ON"]


def run(*command, cwd):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, env=os.environ | {"PATH": path})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_runs_in_a_new_environment_on_its_own_tbb(tmp_path):
    pip = [sys.executable, "-m", "pip"]
    # Optimising would treble the time, and changes nothing about what the wheel holds.
    settings = [f"-Ccmake.args={';'.join(OPTIONS)}", "-Ccmake.build-type=None"]
    run(*pip, "wheel", "--no-deps", *settings, ROOT, cwd=tmp_path)
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / "bin" / "python"
    run(*pip, "--python", python, "install", "--no-compile", *tmp_path.glob("aleator-*.whl"), cwd=tmp_path)

    odds = json.loads(run(python.with_name("aleator"), "odds", "ford", "--format", "json", cwd=tmp_path))
    assert odds["outcomes"]["attacker"]["p"] == pytest.approx(FORD_ATTACKER, abs=1e-8)

    run(python.with_name("aleator"), "campaign", "new", "conquest", "war", cwd=tmp_path)
    assert (tmp_path / "war" / "turn-000" / "result" / "map.png").exists()

    (package,) = (tmp_path / "env" / "lib").glob("*/site-packages/aleator")
    assert list((package / "lib" / "tbb-licence").iterdir())
    if sys.platform == "linux":
        script = "import aleator; aleator.odds('ford', trials=99); print(open('/proc/self/maps').read())"
        loaded = {word for word in run(python, "-c", script, cwd=tmp_path).split() if "libtbb.so" in word}
        assert loaded == {str(package / "lib" / "libtbb.so.12")}


def test_the_cmake_package_serves_a_cpp_program(tmp_path):
    options = ["-G", "Ninja", "-DCMAKE_BUILD_TYPE=None"]
    run(
        "cmake",
        ROOT,
        "-B",
        "library",
        *options,
        *OPTIONS,
        f"-DPython_EXECUTABLE={sys.executable}",
        cwd=tmp_path,
    )
    run("cmake", "--build", "library", cwd=tmp_path)
    run("cmake", "--install", "library", "--prefix", tmp_path / "prefix", cwd=tmp_path)
    consumer = Path(__file__).with_name("consumer")
    run(
        "cmake",
        consumer,
        "-B",
        "program",
        *options,
        f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}",
        cwd=tmp_path,
    )
    run("cmake", "--build", "program", cwd=tmp_path)

    exact, simulated = map(float, run(tmp_path / "program" / "ford", cwd=tmp_path).split())
    assert exact == pytest.approx(FORD_ATTACKER, abs=1e-6)
    assert simulated == aleator.odds("ford", trials=1_000_000, seed=7).outcomes["attacker"].p

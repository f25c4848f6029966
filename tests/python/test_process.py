"""What only a real process can show: imports, signals, threads, forks. Time-outs only catch hangs."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import threading

import pytest

import aleator
from helpers import battle

PATIENCE = 60

# One battle of these takes tens of thousands of rounds.
WALL = {"troops": [{"men": 1_000_000, "ws": 1, "t": 10, "w": 10, "save": 2, "ward": 2, "unbreakable": True}]}
SMALL_WALL = {"troops": [WALL["troops"][0] | {"men": 1000}]}


def python(script, **environment):
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_command_imports_no_heavy_library():
    script = """
        import sys
        from aleator._cli import main
        main(["odds", "ford"], standalone_mode=False)
        print(sorted({"numpy", "pandas", "matplotlib", "pyarrow", "scipy", "tqdm"} & set(sys.modules)))
    """
    assert python(script).splitlines()[-1] == "[]"


def test_a_terminal_without_unicode_gets_plain_bars():
    assert "####" in python(
        "from aleator._cli import main; main(['odds', 'ford'])", PYTHONIOENCODING="cp1252"
    )


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        (battle(), {"trials": 10**12}),
        (battle(WALL, WALL, rules={"group_size": 1}), {"trials": 10**6}),
        (battle(SMALL_WALL, SMALL_WALL), {"method": "exact"}),
    ],
    ids=["many battles", "long battles", "exact"],
)
def test_ctrl_c_stops_work_that_is_showing_progress(scenario, options):
    script = f"""
        import aleator, json, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            aleator.odds(json.loads({json.dumps(scenario)!r}), progress=True, **{options})
        except KeyboardInterrupt:
            print("stopped, then", aleator.odds("ford", trials=10).trials)
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            shown = b""
            while b"%|" not in shown:
                shown += process.stderr.read(1) or pytest.fail(f"no progress bar in {shown}")
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=PATIENCE)[0] == b"stopped, then 10\n"
        finally:
            process.kill()


def test_other_python_threads_run_during_a_simulation():
    core = aleator.load("ford")._compiled().core
    ticks = []
    stop = threading.Event()

    def tick():
        while not stop.wait(0.001):
            ticks.append(1)

    seen = []

    def watch(_done, _total):
        seen.append(len(ticks))
        if len(seen) == 10:
            raise InterruptedError

    thread = threading.Thread(target=tick)
    thread.start()
    with pytest.raises(InterruptedError):
        core.simulation(1, 10**12, None).run(1, watch)
    stop.set()
    thread.join()
    # Were the GIL held between calls to `watch`, the other thread could tick only once in each.
    assert seen[-1] - seen[0] > 2 * len(seen)


def test_forked_workers_give_the_same_results():
    script = """
        import aleator, multiprocessing

        def chance(seed):
            return aleator.odds("ford", trials=100_000, seed=seed, threads=2).outcomes["draw"].p

        here = [chance(seed) for seed in range(4)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(chance, range(4)) == here)
    """
    assert python(script) == "True\n"


def test_python_exits_cleanly_while_a_daemon_thread_plays():
    script = """
        import threading, aleator
        started = threading.Event()
        core = aleator.load("alliance")._compiled().core
        job = core.simulation(1, 10**10, None)
        threading.Thread(target=job.run, args=(2, lambda *_: started.set()), daemon=True).start()
        started.wait()
        print("done")
    """
    assert python(script) == "done\n"

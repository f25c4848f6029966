"""Sweeps, on this machine and on others."""

import concurrent.futures
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from functools import partial

import numpy
import pandas
import pytest

import aleator
from helpers import refusal, untimed

MEN, RACE = "attacker.troops.0.men", "defender.troops.0.race"
PATIENCE = 120


@pytest.mark.parametrize("options", [{}, {"trials": 3000}, {"precision": 0.02}], ids=str)
def test_each_point_equals_its_own_odds(options):
    rows = aleator.sweep(
        "ford", {MEN: numpy.array([1500, 2000, 2500]), RACE: ["Orcs", "Dwarves"]}, seed=4, **options
    ).to_dict()["rows"]
    assert [(row[MEN], row[RACE]) for row in rows[:3]] == [(1500, "orcs"), (1500, "dwarfs"), (2000, "orcs")]
    for row in rows:
        alone = aleator.odds("ford", set={MEN: row[MEN], RACE: row[RACE]}, seed=4, **options).to_dict()
        assert (row["outcomes"], row["trials"]) == (alone["outcomes"], alone["trials"])
        assert row["losses"]["defender"]["mean"] == alone["sides"]["defender"]["losses"]["mean"]


def test_any_list_of_points_is_swept_with_the_design_measures():
    points = [{MEN: 1500, RACE: "Orcs"}, {MEN: 2500}]
    options = {"measures": True, "trials": 2000, "seed": 4}
    frame = aleator.sweep("ford", points, **options).to_frame()
    assert frame[[MEN, RACE]].to_numpy().tolist() == [[1500, "orcs"], [2500, "dwarfs"]]
    for point, row in zip(points, frame.itertuples(), strict=True):
        assert row.attacker == aleator.odds("ford", set=point, trials=2000, seed=4).outcomes["attacker"].p
        assert row.comeback == aleator.measures("ford", set=point, trials=2000, seed=4).comeback.value
    assert aleator.sweep("ford", pandas.DataFrame(points), **options).to_frame().equals(frame)
    assert "point 1: " in refusal(aleator.sweep, "ford", [{MEN: 1500}, {MEN: 2.5}])
    assert "point 0 is " in refusal(aleator.sweep, "ford", [(1500, 3)])
    assert "no points" in refusal(aleator.sweep, "ford", pandas.DataFrame())


def test_values_on_the_command_line_take_their_keys_type(cli):
    varied = [
        "--vary",
        "rules.edition=1.1,2.2",
        "--vary",
        "pits.0.real=0:10:5",
        "--vary",
        "defender.commands.0.doctrine=charge",
    ]
    rows = cli.json("sweep", "morlaix", *varied, "--trials", 5)["rows"]
    assert [list(row.values())[:3] for row in rows[2:4]] == [["1.1", 10, "charge"], ["2.2", 0, "charge"]]
    prices = cli.json("sweep", "ford", "--vary", "rules.races.men.price=0.1:0.3:0.1")["rows"]
    assert [row["rules.races.men.price"] for row in prices] == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(
    ("name", "read"), [("grid.csv", pandas.read_csv), ("grid.parquet", pandas.read_parquet)]
)
def test_a_sweep_writes_a_tidy_table(cli, tmp_path, name, read):
    cli.text(
        "sweep",
        "ford",
        "--vary",
        f"{MEN}=1000:2000:500",
        "--vary",
        "attacker.name==1+1",
        "--out",
        tmp_path / name,
    )
    table = read(tmp_path / name)
    assert table[MEN].tolist() == [1000, 1500, 2000]
    assert table.attacker.iloc[-1] == pytest.approx(0.3388665833)
    assert set(table["attacker.name"]) == {"'=1+1" if name.endswith("csv") else "=1+1"}
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("vary", "part"),
    [
        ({}, "nothing is varied"),
        ({"attacker.troop.0.men": [1]}, 'did you mean "troops"?'),
        ({MEN: []}, "no values"),
        ({MEN: "2000:1000:100"}, "reversed"),
        ({MEN: "1000:2000:0"}, "above 0"),
        ({MEN: 1000}, "not a list"),
        ({MEN: "1,500,2,500"}, "two ways"),
        ({"defender.defence": "10,000"}, "two ways"),
        ({MEN: [1000, 10]}, "10 men are too few"),
        ({MEN: range(10**15)}, "100,000 points"),
        ({MEN: "1000:2000:1", "defender.defence": "0:100:1"}, "100,000 points"),
    ],
)
def test_a_bad_grid_is_refused_before_any_work(vary, part):
    assert part in refusal(aleator.sweep, "ford", vary, trials=10**12)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_killed_sweep_resumes_to_the_same_result(cli, tmp_path):
    arguments = ["sweep", "lords", "--vary", f"{MEN}=1000:1950:50", "--trials", "2e6", "--threads", "1"]
    kept = tmp_path / "grid.csv.checkpoint"
    with subprocess.Popen(
        [sys.executable, "-m", "aleator", *arguments, "--out", tmp_path / "grid.csv"]
    ) as process:
        wait_for(lambda: kept.exists() and kept.read_text().count("\n") > 1)
        process.kill()
    heading, *done = map(json.loads, kept.read_text().splitlines())
    assert 0 < len(done) < 20
    # The marked point must not be played again. The lines before it are lost, and the last is torn.
    done[-1]["point"]["rounds"]["mean"] = -1
    kept.write_text("".join(json.dumps(line) + "\n" for line in [heading, {}, done[-1]]) + '{"meth')

    assert "another scenario" in cli.refusal(
        *arguments, "--set", "duel=agreed", "--out", tmp_path / "grid.csv"
    )
    assert "another seed" in cli.refusal(
        *arguments, "--seed", heading["seed"] + 1, "--out", tmp_path / "grid.csv"
    )
    resumed = cli.json(*arguments, "--out", tmp_path / "grid.csv")
    whole = cli.json(*arguments, "--seed", heading["seed"])
    whole["rows"][done[-1]["number"]]["rounds"]["mean"] = -1
    assert untimed(resumed) == untimed(whole)


def test_a_checkpoint_never_overwrites_another_file(tmp_path):
    for text in ("my notes", "my notes\nand more\n"):
        (tmp_path / "notes").write_text(text)
        assert "not a sweep's" in refusal(aleator.sweep, "ford", {MEN: [1000]}, checkpoint=tmp_path / "notes")
        assert (tmp_path / "notes").read_text() == text


def test_a_long_job_first_says_how_long():
    command = [
        sys.executable,
        "-m",
        "aleator",
        "sweep",
        "ford",
        "--vary",
        f"{MEN}=1000,2000",
        "--trials",
        "1e12",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().startswith("This should take about ")
        finally:
            process.kill()


@pytest.mark.parametrize("options", [{"trials": 300_001}, {"precision": 0.004}], ids=str)
def test_any_executor_gives_the_local_result(options):
    grids = [{MEN: [1200, 1300]}, {MEN: range(1000, 2000, 100)}]
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert untimed(aleator.odds("alliance", seed=1, executor=pool, **options)) == untimed(
            aleator.odds("alliance", seed=1, **options)
        )
        for grid in grids:
            assert untimed(aleator.sweep("ford", grid, seed=1, executor=pool, **options)) == untimed(
                aleator.sweep("ford", grid, seed=1, **options)
            )


RANGES = {MEN: (1500, 2500), "defender.defence": (0, 5)}
LAB = {
    "balance": ((MEN, 1500, 3000), {}),
    "best": ((), {"gold": 800, "armies": 100}),
    "compare": (("lords",), {}),
    "global_sensitivity": ((RANGES,), {"samples": 8, "of": "comeback"}),
    "matchups": ((), {}),
    "measures": ((), {}),
    "prices": ((), {"races": "orcs"}),
    "report": ((), {}),
    "robustness": ((), {}),
    "sensitivity": ((), {}),
    "tune": ((RANGES, {"comeback": 0.1}), {"evaluations": 8}),
}


@pytest.mark.parametrize("verb", LAB)
def test_every_verb_of_the_lab_works_on_an_executor(verb):
    arguments, options = LAB[verb]
    call = partial(getattr(aleator, verb), "ford", *arguments, trials=300, seed=1, **options)
    local, sent = untimed(call()), []
    with concurrent.futures.ThreadPoolExecutor(2) as pool:

        class Pickling:
            def submit(self, *task):
                sent.append(pickle.dumps(task))
                return pool.submit(*pickle.loads(sent[-1]))

        assert untimed(call(executor=Pickling())) == local
    assert sent


# Dask leaves sockets for the garbage collector, and warns of its own deprecations.
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_that_loses_a_worker_gives_the_local_result(cli):
    from distributed import Client

    options = {"trials": 20_000, "seed": 1}
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        victim = next(iter(client.run(os.getpid).values()))
        submitted = []

        class Sabotaged:
            def submit(self, *task):
                submitted.append(client.submit(*task))
                return submitted[-1]

        with concurrent.futures.ThreadPoolExecutor(1) as background:
            running = background.submit(aleator.odds, "morlaix", executor=Sabotaged(), **options)
            wait_for(lambda: sum(future.done() for future in list(submitted)) >= 4)
            os.kill(victim, signal.SIGKILL)
            assert not running.done()
            assert untimed(running.result(PATIENCE)) == untimed(aleator.odds("morlaix", **options))

        grid = ["sweep", "ford", "--vary", f"{MEN}=1000:3000:100"]
        remote = json.loads(
            cli.run(*grid, "--scheduler", client.scheduler.address, "--format", "json").stdout
        )
        assert untimed(remote) == untimed(cli.json(*grid))


def test_a_cluster_that_cannot_play_is_refused_in_a_line(cli):
    import distributed

    options = {"threads_per_worker": 1, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=0, **options) as cluster, distributed.Client(cluster) as client:
        command = ["odds", "ford", "--trials", "10", "--scheduler", cluster.scheduler_address]
        assert "has no workers" in cli.refusal(*command)
        cluster.scale(1)
        client.wait_for_workers(1)
        client.run(exec, "import sys; sys.modules['aleator'] = None")
        assert "Aleator is not installed on tcp://" in cli.refusal(*command)

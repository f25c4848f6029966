"""The first release's pickles load whole, though they name private modules and classes."""

import lzma
import pickle
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

import aleator
from recorded import RECORDED, as_released, assert_kept, name_of, public_names, read, shown

FOLDER = RECORDED / "pickles"


def unpickled(path):
    return pickle.loads(lzma.decompress(path.read_bytes()))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("scenario-*")), ids=name_of)
def test_a_scenario_is_the_same_and_plays(path):
    then = unpickled(path)
    scenario = then["object"]
    assert isinstance(scenario, aleator.Scenario)
    assert_kept(then["dict"], scenario.to_dict())
    assert scenario == scenario.set({}) == aleator.load(then["dict"])
    assert_kept(then["replay"], repr(aleator.replay(as_released(scenario), seed=1, trial=0)).splitlines())
    assert pickle.loads(pickle.dumps(scenario)) == scenario


@pytest.mark.parametrize("path", sorted(FOLDER.glob("result-*")), ids=name_of)
def test_a_result_still_shows_itself(path):
    then = unpickled(path)
    result = then["object"]
    assert type(result) is public_names()[then["class"]]
    assert_kept(then["shown"], shown(result))
    assert_kept(then["shown"], shown(pickle.loads(pickle.dumps(result))))
    assert set(read(RECORDED / "interface.json")["members"][then["class"]]) <= set(dir(result))
    assert len(result.to_frame()) == then["rows"]
    if then["plots"]:
        assert result.plot(Figure().add_subplot()).has_data()


def test_a_seal_still_fights_its_battle():
    seal = unpickled(FOLDER / "result-seal.pickle.xz")["object"]
    assert aleator.verify(
        aleator.resolve("ford", secret=seal, phrases=["Onward"]), commitment=seal.commitment
    )


@pytest.mark.parametrize("name", ["result-odds-dba", "scenario-ars"])
def test_one_loads_before_aleator_is_imported(name):
    program = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)['object']).__name__)"
    path = FOLDER / f"{name}.pickle.xz"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], input=lzma.decompress(path.read_bytes())
    )
    assert printed.decode().strip() == type(unpickled(path)["object"]).__name__


def test_a_chance_and_an_error_load():
    chance, error = unpickled(FOLDER / "values.pickle.xz")
    assert (type(chance), chance) == (aleator.Chance, (0.5, 0.25, 0.75))
    assert (type(error), str(error)) == (aleator.ScenarioError, "seed: it is missing")

"""Files and values as people really save and type them."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aleator
from aleator._io.files import decoded
from helpers import DATA, anything, battle, paths_in, refusal

CLEAN = DATA / "format-1" / "ars.toml"
TEXTS = {
    "toml": CLEAN.read_text("utf-8"),
    "json": json.dumps(aleator.load(CLEAN).to_dict(), indent=1, ensure_ascii=False),
}


@pytest.fixture
def saved(tmp_path):
    def save(data, name="battle.toml"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("suffix", TEXTS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_and_line_ending(saved, suffix, ending, encoding):
    path = saved(TEXTS[suffix].replace("\n", ending).encode(encoding), f"battle.{suffix}.txt")
    assert aleator.load(path) == aleator.load(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["move 1 to Féé\n", "Féé: hold", "Name,WS\nÉÈÀ,3\n"])
def test_a_short_text_with_many_accents_is_not_misread(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_text_as_typed_in_a_word_processor(saved):
    typed = """
        System\u00a0= \u201cARS\u201d
        [Attacker.Troops]
        Race = "High Elves"
        MEN = "1,000"
        "Armour Save" = "4+"
        Ward = "none"
        [DEFENDER]
        Defense = "3"
        Fortified = True
        troops = [{
            men = 1500.0,
        }]
        characters = [{ Rank = "Team Leader", Strength = 5 }]
        [rules]
        max-rounds = 9
        break_point = "66%"
    """
    attacker = {"troops": [{"race": "high-elves", "men": 1000, "save": 4, "ward": 7}]}
    defender = {
        "defence": 3,
        "fortified": True,
        "troops": [{"men": 1500}],
        "characters": [{"rank": "team-leader", "s": 5}],
    }
    assert aleator.load(saved(typed)) == aleator.load(battle(attacker, defender, rules={"max_rounds": 9}))


def test_json_as_pasted_from_a_post(saved):
    typed = """```json
// Tuesday's battle
{"system": "ars", "attacker": {"name": "a//b,}", "troops": [{"men": 500},]}, // the last comma is one too many
 "defender": {"troops": [{"men": 500}]},}
```"""
    assert aleator.load(saved(typed)) == aleator.load(battle({"name": "a//b,}"}))


def troops(**keys):
    return battle({"troops": [keys]})


@pytest.mark.parametrize(
    ("scenario", "parts"),
    [
        (battle({"moral": 9}), ["attacker.moral: ", "9", 'did you mean "morale"?']),
        (battle({"defence": 2}), ["attacker.defence: unknown key", "only the defender"]),
        (battle(None, {"duel": "agreed"}), ["defender.duel: ", "top of the file"]),
        (troops(gold=10), ["attacker.troops.0.gold: 10 is not enough"]),
        (battle({"Morale": 9, "morale": 8}), ["attacker.morale: ", "twice"]),
        (troops(race="dworfs", men=50), ["attacker.troops.0.race: ", '"dworfs"', 'did you mean "dwarfs"?']),
        (troops(race="zzz", men=50), ["use one of: men, bretonnians"]),
        (troops(men="1.000"), ["attacker.troops.0.men: ", "two ways", "1000"]),
        (troops(men="1,00"), ['"1,00" is not a number']),
        (troops(men=100.5), ["100.5 is not a whole number"]),
        (troops(men=True), ["true is not a number"]),
        (troops(men=float("nan")), ["NaN is not a number"]),
        (troops(men=24), ["attacker.troops.0.men: 24 ", "at least 25"]),
        (troops(men=10**30), ["out of range; use 0 to 10,000,000"]),
        (troops(gold=10**9), ["attacker.troops.0.gold: ", "limit is 10,000,000"]),
        (troops(gold=1000.005), ["hundredths"]),
        (troops(race="orcs"), ["attacker.troops.0.men: ", "missing"]),
        (troops(men=50, gold=50), ["attacker.troops.0.gold: ", "keep one"]),
        (troops(men=50, ws=11), ["attacker.troops.0.ws: 11 is out of range; use 1 to 10"]),
        (troops(men=50, ward="1+"), ["attacker.troops.0.ward: ", "use 2 to 7"]),
        (battle({"troops": []}), ["attacker.troops: ", "use 1 to 16"]),
        (battle({"troops": [{"men": 50}] * 17}), ["17 contingents", "use 1 to 16"]),
        (battle({"troops": [{"men": 6_000_000}] * 2}), ["attacker.troops: 12000000 men"]),
        (battle({"characters": [{"rank": "general"}] * 17}), ["attacker.characters: ", "17 characters"]),
        (battle({"characters": [{"name": "Otto"}]}), ["attacker.characters.0.rank: ", "missing"]),
        (battle({"characters": [{"rank": "genral"}]}), ['did you mean "general"?']),
        (battle(None, {"defence": 101}), ["defender.defence: 101 is out of range; use 0 to 100"]),
        (battle(duel="champions"), ["duel: ", "attacker.characters"]),
        (battle(rules={"group_size": 0}), ["rules.group_size: 0 "]),
        (battle({"troops": [{"men": 2_000_000}]}, rules={"group_size": 1}), ["2000000 groups"]),
        (battle(rules={"races": {"dwarfs": {}, "Dwarves": {}}}), ["rules.races.Dwarves: ", "same race"]),
        (battle(format=2), ["format: 2 is newer", "upgrade"]),
        (battle(system="arse"), ["system: ", 'did you mean "ars"?']),
        ({"attacker": {}}, ["system: ", "missing"]),
    ],
)
def test_a_refusal_names_the_file_the_key_the_value_and_the_mend(saved, scenario, parts):
    path = saved(json.dumps(scenario), "bad.json")
    message = refusal(aleator.load, path)
    assert message.startswith(f"{path}: ")
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (
            "system = \u201cars\u201d\nmen = 1,000\n",
            'line 2, column 8), in "men = 1,000"; put quotes round a value',
        ),
        ('system = "ars"\nattacker.troops = [{ men = 2.000 }]', "men: 2.000 can be read two ways"),
        ('system = "ars"\nsystem = "ars"', "line 2"),
        ("system = ars", "put quotes round text"),
        ('{"system": "ars", "system": "ars"}', "twice"),
        ('{"system": "ars" "duel": 1}', "not valid JSON"),
        ('{"system": "ars", "map": "C:\\dir",}', "Invalid \\escape"),
        ("", "system: this key is missing"),
        (b"PK\3\4\0\0\xff", "not a text file"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("#" * 1_000_001, "limit of 1,000,000 bytes"),
    ],
    ids=range(11),
)
def test_unreadable_files(saved, content, part):
    assert part in refusal(aleator.load, saved(content))


def test_finding_a_scenario(tmp_path, monkeypatch, saved):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ford").mkdir()
    assert aleator.load("ford") == aleator.load("FORD")
    assert aleator.load(saved(TEXTS["toml"], "lords").name) == aleator.load(CLEAN)
    assert 'did you mean "alliance"?' in refusal(aleator.load, "aliance")
    assert "folder" in refusal(aleator.load, tmp_path)


def test_the_largest_armies_are_accepted():
    army = {"troops": [{"men": 625_000}] * 16, "characters": [{"rank": "leader"}] * 16}
    odds = aleator.odds(battle(army, army), trials=100, seed=1).to_dict()
    assert odds["sides"]["attacker"]["men"] == 10_000_000 + 16 * 200


@given(st.sampled_from(list(paths_in(aleator.load(CLEAN).to_dict()))), anything)
def test_any_value_anywhere_is_refused_or_fights(path, value):
    with contextlib.suppress(aleator.ScenarioError):
        scenario = aleator.load(CLEAN).set({path: value})
        assert aleator.load(scenario.to_dict()) == scenario
        assert sum(chance.p for chance in aleator.odds(scenario, trials=4, seed=1).outcomes.values()) == 1


@given(st.sampled_from(list(TEXTS.values())), st.integers(0, 900), st.integers(0, 20), st.binary(max_size=6))
def test_a_damaged_file_is_refused_or_read(tmp_path_factory, text, start, length, junk):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(text.encode()[:start] + junk + text.encode()[start + length :])
    with contextlib.suppress(aleator.ScenarioError):
        assert aleator.load(path).system == "ars"

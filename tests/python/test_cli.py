import pandas
import pytest

import aleator


def test_golden_odds(cli, golden):
    *lines, method = cli.text("odds", "lords", "--trials", "1e5", "--seed", 7).splitlines(keepends=True)
    assert method.startswith("100,000 trials in ")
    assert "seed 7" in method
    golden("odds-lords.txt", "".join(lines))


def test_a_drawn_seed_is_printed(cli):
    report = cli.text("resolve", "ford")
    assert cli.text("resolve", "ford", "--seed", report.split()[-1].rstrip(".")) == report


@pytest.mark.parametrize(
    ("name", "read"), [("rows.csv", pandas.read_csv), ("rows.PARQUET", pandas.read_parquet)]
)
def test_trials_writes_the_frame(cli, tmp_path, name, read):
    facts = cli.json("trials", "lords", "--out", tmp_path / name, "--trials", 500_100)
    expected = aleator.trials("lords", 500_100, seed=facts["seed"])
    assert read(tmp_path / name).astype(expected.dtypes).equals(expected)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_refused_run_leaves_the_old_file(cli, tmp_path):
    out = tmp_path / "rows.csv"
    out.write_text("kept")
    assert "trials: " in cli.refusal("trials", "ford", "--out", out, "--trials", "many")
    assert out.read_text() == "kept"
    assert ".csv or .parquet" in cli.refusal("trials", "ford", "--out", tmp_path / "rows.xlsx")
    assert "cannot be written" in cli.refusal("trials", "ford", "--out", tmp_path / "absent" / "rows.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "ford", "--set", "attacker.morale=high"], 'ford: attacker.morale: "high" is not a number'),
        (["odds", "ford", "--set", "attacker.morale"], "write PATH=VALUE"),
        (["odds", "frod"], 'frod: there is no such file or example; did you mean "ford"?'),
        (["odds", "ford", "--trials", "1e13"], "use 1 to 1,000,000,000,000"),
        (["replay", "ford", "--seed", 1, "--trial", -1], "trial: "),
        (["examples", "lord"], 'did you mean "lords"?'),
    ],
)
def test_bad_input_exits_2_with_one_line(cli, arguments, message):
    (line,) = cli.refusal(*arguments).splitlines()
    assert message in line

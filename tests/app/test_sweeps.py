import csv
import json
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.scenarios import shipped
from tests.sweeps import LOCAL_EXAMPLE, timeless
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import FrozenMap
from xolemas_core.pictures.chart import draw_chart, strips_of
from xolemas_core.sweeps import journal as journal_module
from xolemas_core.sweeps import remote_job, threads
from xolemas_core.sweeps.journal import SweepJournal, open_journal
from xolemas_core.sweeps.plan import SweepPlan, lay_out
from xolemas_core.sweeps.remote_job import job_text

PLAIN = (
    "experiment",
    "drive-and-ambush",
    "--learner",
    "paper",
    "--set",
    "generations=8",
    "--runs",
    5,
)
SWEEP = *PLAIN, "--vary", "population=20,60"
RELEASED_COLUMNS = (
    "scenario,arm,runs,success_rate,success_low,success_high,"
    "mean_turns,turns_low,turns_high,mean_seconds,seed,mean_games"
)


@pytest.fixture
def trials(monkeypatch):
    """Those that are run."""
    run_trial, done = threads.run_trial, []
    monkeypatch.setattr(threads, "run_trial", lambda trial: done.append(trial) or run_trial(trial))
    return done


def interrupt(xolemas, monkeypatch, *command):
    """Ctrl+C, after seven runs."""
    note = SweepJournal.note

    def noting(journal, key, figures):
        note(journal, key, figures)
        if len(journal.finished) == 7:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(SweepJournal, "note", noting)
        return xolemas(*command, status=130).err


def test_each_point_of_a_grid_is_the_experiment_with_those_settings(xolemas, tmp_path):
    rows = xolemas.json(
        *SWEEP, "--vary", "fitness = Turns, path", "--seed", 2, "--csv", tmp_path / "grid.csv"
    )
    expected = [
        row | {"population": size, "fitness": fitness}
        for size in (20, 60)
        for fitness in ("turns", "path")
        for row in xolemas.json(
            *PLAIN, "--set", f"population={size}", "--set", f"fitness={fitness}", "--seed", 2
        )
    ]
    assert timeless(rows) == timeless(expected)
    lines = (tmp_path / "grid.csv").read_text().splitlines()
    assert lines[0] == f"{RELEASED_COLUMNS},population,fitness"
    assert [row["fitness"] for row in csv.DictReader(lines)] == [row["fitness"] for row in rows]
    assert "population=60" in xolemas(*SWEEP).out


def test_the_example_of_the_manual_writes_its_table_and_its_chart(xolemas, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    xolemas(*LOCAL_EXAMPLE, "--runs", 2)
    assert len((tmp_path / "sweep.csv").read_text().splitlines()) == 13
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_without_a_grid_the_fields_are_those_released(xolemas):
    assert ",".join(xolemas.json(*PLAIN)[0]) == RELEASED_COLUMNS


def test_a_fixed_setting_need_only_suit_the_varied_ones(xolemas):
    assert len(xolemas.json(*PLAIN, "--set", "survivors=110", "--vary", "population=120")) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vary", "populaton=1"], 'did you mean "population"'),
        (["--vary", "seed=1,2"], '"seed" cannot be varied'),
        (["--vary", "population"], "expected NAME=VALUE,VALUE"),
        (
            ["--vary", "population=50,many"],
            'population: expected a whole number from 2 to 100,000, found "many"',
        ),
        (["--vary", "games=1", "--vary", "games=2"], "varied twice"),
        (["--vary", f"games={','.join(map(str, range(1, 258)))}"], "257 combinations"),
        (["--vary", "crossover=0,1"], "only the paper's learner"),
        (["--vary", "population=5,50", "--learner", "paper"], "fewer than the population (5)"),
        (["--chart", "chart.svg"], "must end in .png"),
        (["--chart", "nowhere/chart.png"], "does not exist"),
        (["--csv", "out", "--journal", "out"], "a file of their own"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_runs(
    xolemas, trials, monkeypatch, tmp_path, options, message
):
    monkeypatch.chdir(tmp_path)
    assert message in xolemas("experiment", "flush-it-out", *options, status=2).err
    assert not trials


def test_an_interrupted_sweep_goes_on_with_the_seed_that_it_drew(
    xolemas, monkeypatch, trials, data_folder
):
    journals = data_folder / "sweeps"
    assert "Stopped after 7 of 30 runs" in interrupt(xolemas, monkeypatch, *SWEEP)
    (file,) = journals.iterdir()
    seed = json.loads(file.read_text().splitlines()[0])["seed"]
    assert "Going on" not in xolemas(*SWEEP, "--set", "crossover=0.5").err
    trials.clear()
    printed = xolemas(*SWEEP, "--json")
    assert (len(trials), printed.err) == (23, f"Going on from 7 of 30 runs, with seed {seed}.\n")
    assert not list(journals.iterdir())
    assert timeless(json.loads(printed.out)) == timeless(xolemas.json(*SWEEP, "--seed", seed))


def test_a_journal_that_is_cut_anywhere_or_damaged_costs_only_those_runs(xolemas, trials, tmp_path):
    command = *SWEEP, "--seed", 3, "--journal", (file := tmp_path / "runs.jsonl")
    expected, whole = timeless(xolemas.json(*command)), file.read_bytes()
    head, *lines = whole.splitlines(keepends=True)
    rubbish = (
        b'\0\0\xff\n[0, "both", 0, 0, 0, 0, 0, 0.0, 0]\n[0, "both", 1, 1, 1, 1, 1, NaN, '
        b'0]\n{"a": 1}\n'
    )
    for data, lost in (
        (whole[:5], 30),
        (head[:-1], 30),
        (head + b"".join(lines[:10]) + lines[10][:-4], 20),
        (whole[:-1], 1),
        (head + b"".join(lines[2:]) + rubbish, 2),
    ):
        file.write_bytes(data)
        trials.clear()
        for _ in range(2):
            assert (timeless(xolemas.json(*command)), len(trials)) == (expected, lost)


def test_a_named_journal_is_added_to_by_more_runs(xolemas, trials, tmp_path):
    seed = xolemas.json(*SWEEP, "--journal", tmp_path / "runs")[0]["seed"]
    rows = xolemas.json(*SWEEP, "--journal", tmp_path / "runs", "--runs", 6)
    assert len(trials) == 36
    assert timeless(rows) == timeless(xolemas.json(*SWEEP, "--runs", 6, "--seed", seed))


def test_a_journal_of_anything_else_is_refused_and_left_alone(xolemas, monkeypatch, tmp_path):
    command = *SWEEP, "--journal", (file := tmp_path / "runs")
    xolemas(*command, "--seed", 1)
    before = file.read_bytes()
    assert "have the seed 1, not 2" in xolemas(*command, "--seed", 2, status=2).err
    assert (
        "other scenarios or settings" in xolemas(*command, "--set", "generations=9", status=2).err
    )
    monkeypatch.setattr(journal_module, "engine_version", lambda: "9.9")
    assert "but this is 9.9" in xolemas(*command, status=2).err
    assert file.read_bytes() == before
    file.write_bytes(before.replace(b'"format": 1', b'"format": 2'))
    assert "format 2 is from a newer XOLEMAS" in xolemas(*command, status=2).err
    file.write_text("my notes")
    assert "is not a journal of a sweep" in xolemas(*command, status=2).err
    assert file.read_text() == "my notes"


def test_two_sweeps_never_share_a_journal(xolemas, tmp_path):
    plan = SweepPlan(lay_out(shipped("flush-it-out"), {}, {}), 1, None)
    with open_journal(plan) as first, open_journal(plan) as second:
        assert (first.is_kept, second.is_kept) == (True, False)
    with open_journal(plan, tmp_path / "runs"):
        assert (
            "another sweep is using it"
            in xolemas(*PLAIN, "--journal", tmp_path / "runs", status=2).err
        )


def test_a_data_folder_that_cannot_be_made_costs_only_the_journal(xolemas, tmp_path):
    (tmp_path / "data").touch()
    assert len(xolemas.json(*PLAIN)) == 3


def test_the_text_of_a_job_holds_all_that_a_run_depends_on():
    for scenario in map(shipped, shipped_scenarios()):
        assert parse_scenario(job_text(scenario)) == replace(
            scenario.with_attachments(source=None, appearances=FrozenMap()), name="", about=""
        )


def test_the_chart_has_a_strip_for_each_scenario_and_other_setting(xolemas):
    rows = xolemas.json(
        *PLAIN, PLAIN[1], "--vary", "crossover=0,1", "--vary", "population=40,20,30", "--runs", 1
    )
    strips = [(strip.title, strip.setting, len(strip.points)) for strip in strips_of(rows)]
    assert (
        strips
        == [(f"Drive and ambush · crossover {share}", "population", 3) for share in (0.0, 1.0)] * 2
    )


def test_the_chart_draws_a_higher_rate_higher(xolemas, tmp_path):
    def height_of_both(image):
        plot = np.asarray(image)[150:, : image.width // 2]
        return -np.nonzero((plot == ImageColor.getrgb("#0072B2")).all(axis=2))[0].mean()

    rows = xolemas.json(*PLAIN, "--seed", 1, "--chart", tmp_path / "chart.png")
    failures = [
        row | {"success_rate": 0, "success_low": 0, "mean_turns": None, "turns_high": None}
        for row in rows
    ]
    with Image.open(tmp_path / "chart.png") as saved:
        assert height_of_both(saved) > height_of_both(draw_chart(failures)) + 50


def test_the_chart_shows_names_as_plain_text_on_any_thread(xolemas):
    name = r"$\nosuch{$ 50% <b>迷路" + "\0\n" + "long " * 1000
    rows = [row | {"scenario": name} for row in xolemas.json(*PLAIN, "--runs", 1)]
    with warnings.catch_warnings(action="error"), ThreadPoolExecutor(2) as pool:
        first, second = pool.map(draw_chart, [rows, rows])
        assert first.tobytes() == second.tobytes()
        draw_chart([row | {"population": 20} for row in rows])  # now the name is a title


def test_the_engine_version_covers_all_the_code_that_a_run_imports():
    root = Path(remote_job.__file__).parents[1]
    covered = {path for pattern in remote_job._SOURCES for path in root.glob(pattern)}
    for path in covered:
        for module in re.findall(r"(?:from|import) xolemas_core\.([\w.]+)", path.read_text()):
            stem = root.joinpath(*module.split("."))
            assert {stem.with_suffix(".py"), stem / "__init__.py"} & covered, (path, module)

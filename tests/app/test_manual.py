import re
from pathlib import Path

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.team import parse_team
from xolemas_core.model import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_files_of_the_manual_can_be_read():
    examples = dict(re.findall(r"```(toml|json)\n(.*?)```", (DOCS / "files.md").read_text(encoding="utf-8"), re.S))
    scenario = parse_scenario(examples["toml"])
    assert parse_team(examples["json"], scenario).saps == scenario.coaching


def test_the_manual_names_every_setting():
    text = (DOCS / "learning.md").read_text(encoding="utf-8")
    assert [name for name in vars(Settings()) if f"`{name}`" not in text] == []

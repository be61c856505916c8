import re
from pathlib import Path

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.team import parse_team
from xolemas_core.model import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_files_of_the_manual_can_be_read():
    *parts, team = re.findall(
        r"```(?:toml|json)\n(.*?)```", (DOCS / "files.md").read_text(encoding="utf-8"), re.S
    )
    scenario = parse_scenario("".join(parts))
    assert parse_team(team, scenario).saps == scenario.coaching.saps
    assert (len(scenario.coaching.plays), len(scenario.coaching.drills)) == (1, 1)


def test_every_link_of_the_manual_leads_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for file, heading in re.findall(
            r"]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert heading in [
                    re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
                ]


def test_the_manual_names_every_setting():
    text = (DOCS / "learning.md").read_text(encoding="utf-8")
    assert [name for name in vars(Settings()) if f"`{name}`" not in text] == []

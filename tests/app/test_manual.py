import re
from pathlib import Path

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.team import parse_team
from xolemas_core.model import Settings

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = DOCS / "reference"
PAGES = (DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *DOCS.rglob("*.md"))


def links_of(page):
    """Each link and picture, as the file that it leads to and its heading, if any."""
    found = re.findall(r"]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / file if file else page).resolve(), heading) for file, heading in found]


def test_the_example_files_of_the_manual_can_be_read():
    *parts, team = re.findall(
        r"```(?:toml|json)\n(.*?)```", (REFERENCE / "files.md").read_text(encoding="utf-8"), re.S
    )
    scenario = parse_scenario("".join(parts))
    assert parse_team(team, scenario).saps == scenario.coaching.saps
    assert (len(scenario.coaching.plays), len(scenario.coaching.drills)) == (1, 1)


def test_every_link_of_the_manual_leads_somewhere():
    for page in PAGES:
        for target, heading in links_of(page):
            assert target.exists(), (page.name, target)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert heading in [
                    re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
                ], (page.name, heading)


def test_the_manual_names_every_setting():
    text = (REFERENCE / "learning.md").read_text(encoding="utf-8")
    assert [name for name in vars(Settings()) if f"`{name}`" not in text] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    listed = {target for target, _ in links_of(PAGES[0])}
    assert {page.resolve() for page in PAGES[1:]} - listed == set()
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert {picture.resolve() for picture in (DOCS / "pictures").iterdir()} - shown == set()


def test_each_how_to_is_short_and_has_steps_and_pictures():
    how_tos = list((DOCS / "how-to").glob("*.md"))
    assert how_tos
    for page in how_tos:
        text = page.read_text(encoding="utf-8")
        assert len(text.split()) <= 450, page.name
        assert 1 <= text.count("![") <= 3, page.name
        assert "\n1. " in text, page.name


def test_every_menu_entry_that_the_manual_names_is_in_that_menu(app):
    menus = {
        menu.text().replace("&", ""): [
            entry.text().replace("&", "").rstrip("…") for entry in menu.menu().actions()
        ]
        for menu in app.window.menuBar().actions()
    }
    named = [
        found
        for page in PAGES
        for found in re.findall(
            rf"\b({'|'.join(set(menus) - {'Double'})}) > ([^*.,|;]+)",
            " ".join(page.read_text(encoding="utf-8").split()),
        )
    ]
    assert named
    for menu, words in named:
        words = words.strip()
        entries = filter(None, menus[menu])
        assert any(words.startswith(one) or one.startswith(words) for one in entries), (menu, words)

import pytest

from tests.exports.runtimes import require
from tests.web.visitor import Visitor, chromium
from xolemas_core.export.targets import PAGE
from xolemas_core.export.web.page import web_page


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which the tests of other modules must not meet."""
    require("chromium")
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser, tmp_path):
    """Exports a scenario and opens its page. Any console error or request fails the test."""
    visitors = []

    def open_page(scenario, team=None, seed=0, **more):
        team = team or scenario.coaching.team
        page = web_page(scenario, team, seed)
        (file := tmp_path / f"index-{len(visitors)}.html").write_bytes(page.files[PAGE])
        visitors.append(Visitor(browser, file, **more))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []

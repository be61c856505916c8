import pytest


@pytest.fixture
def brief_runs(app):
    """Ends the runs of `app` soon after their first success."""
    app.window.document.edit("shorten the runs", app.state.with_settings(generations=25))

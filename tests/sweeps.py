"""What the tests of sweeps share."""

import platformdirs
import pytest


@pytest.fixture(autouse=True)
def journals(monkeypatch, tmp_path):
    """The folder of the journals that nobody names."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "sweeps"


def timeless(rows):
    return [{key: value for key, value in row.items() if key != "mean_seconds"} for row in rows]

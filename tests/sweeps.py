"""What the tests of sweeps share."""

import re
from pathlib import Path

import platformdirs
import pytest

_PAGE = (Path(__file__).parents[1] / "docs" / "sweeps.md").read_text(encoding="utf-8")
LOCAL_EXAMPLE, CLUSTER_EXAMPLE = (line.split() for line in re.findall(r"^xolemas (.*)", _PAGE, re.M))


@pytest.fixture(autouse=True)
def journals(monkeypatch, tmp_path):
    """The folder of the journals that nobody names."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "sweeps"


def timeless(rows):
    return [{key: value for key, value in row.items() if key != "mean_seconds"} for row in rows]

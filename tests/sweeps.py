"""What the tests of sweeps share."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[1] / "docs" / "reference" / "sweeps.md").read_text(encoding="utf-8")
LOCAL_EXAMPLE, CLUSTER_EXAMPLE = (
    line.split() for line in re.findall(r"^xolemas (.*)", _PAGE, re.M)
)


def timeless(rows):
    return [{key: value for key, value in row.items() if key != "mean_seconds"} for row in rows]

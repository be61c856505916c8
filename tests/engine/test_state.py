"""The layout of a game's state, and loop detection's use of it."""

import numpy as np
import pytest

from tests.scenarios import build, hunter, prey
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import PackedRules, Workspace
from xolemas_core.kernels.codes import NONE
from xolemas_core.kernels.jit.decorators import kernel
from xolemas_core.kernels.rules.loop_detection import earlier_visit
from xolemas_core.kernels.state import NOT_STATE, RECORDS, STATE_FIELDS
from xolemas_core.model import Team


@kernel
def visit(rules: PackedRules, work: Workspace, turn: int) -> int:
    return earlier_visit(rules, work, 0, turn)


def test_every_field_is_part_of_the_state_or_left_out_for_a_reason():
    layouts = zip(RECORDS, (records.POSE, records.STATUS, records.MIND), strict=True)
    fields = [(record, name) for record, layout in layouts for name in layout.names]
    listed = [(field.record, field.name) for field in STATE_FIELDS]
    assert sorted([*listed, *NOT_STATE]) == sorted(fields)


@pytest.mark.parametrize("field", STATE_FIELDS, ids=lambda field: f"{field.record}.{field.name}")
def test_loop_detection_sees_every_bit_of_every_field(field):
    packed = PackedScenario(build(hunter([0, 0], speed=50), prey([3, 3])), Team())
    rules, work = packed.rules, packed.workspaces[0]
    work.status["is_free"], work.status["wait"] = True, 1
    records = dict(zip(RECORDS, (work.poses, work.status, work.minds), strict=True))
    values = records[field.record][field.name]
    usual = int(values[1])
    for bit in range(field.bits):
        values[1] = usual
        # Minds are first noted when the bodies come back, so the loop shows on the third visit.
        assert [visit(rules, work, turn) for turn in range(3)][2] == 1
        values[1] = np.int64(usual ^ 1 << bit + field.skipped_bits)
        assert visit(rules, work, 3) == NONE

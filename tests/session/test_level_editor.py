from functools import partial

import pytest

from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import without_agent
from xolemas_core.model import Action, Order, Pose


@pytest.mark.parametrize("agrees", [False, True])
def test_an_edit_that_loses_coaching_is_made_only_with_consent(session, agrees):
    document, questions = session.document, []
    state = document.state.with_piece("hunter", Pose(1, 1)).with_piece("prey", Pose(5, 5))
    document.edit("coach", state.with_order("hunter", Order(Action.N)))

    def confirm(question):
        questions.append(question)
        return agrees

    editor = LevelEditor(document, session.teams, confirm, session)
    editor.change_agent("name", name="wolf")
    assert (questions, document.scenario.coaching.saps[0].agent) == ([], "wolf")
    editor.change_agent("actions", actions=(Action.STAY, Action.S))
    assert [question.partition(",")[0] for question in questions] == [
        "If you change the actions of wolf"
    ]
    assert len(document.scenario.coaching.saps) == (0 if agrees else 1)


def test_an_impossible_edit_is_refused_and_changes_nothing(session):
    editor = LevelEditor(session.document, session.teams, lambda question: True, session)
    before, refusals = editor.scenario, []
    editor.refused.connect(refusals.append)
    assert not editor.apply("remove the prey", partial(without_agent, agent=before.agent("prey")))
    assert (editor.scenario, session.document.undo_stack.count()) == (before, 0)
    assert refusals[0].startswith("Could not remove the prey: ")

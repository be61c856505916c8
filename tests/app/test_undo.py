from hypothesis import given
from hypothesis import strategies as st

from tests.edits import edited
from tests.scenarios import shipped
from xolemas.session.document import Document


@given(st.sampled_from(["every-rule", "museum", "the-pincer"]), st.randoms(use_true_random=True))
def test_any_edits_are_undone_and_redone_step_by_step(qapp, name, rng):
    document = Document(shipped(name))
    stack, history = document.undo_stack, [document.scenario]
    for _ in range(15):
        if rng.random() < 0.25:
            rng.choice([stack.undo, stack.redo])()
        else:
            before = stack.index()
            document.edit("edit", edited(rng, document.state))
            history = (
                history if stack.index() == before else [*history[: before + 1], document.scenario]
            )
        assert document.scenario == history[stack.index()]
    while stack.canUndo():
        stack.undo()
        assert document.scenario == history[stack.index()]
    assert (document.scenario, document.is_modified) == (shipped(name), False)
    stack.setIndex(stack.count())
    assert document.scenario == history[-1]

import json
from dataclasses import replace

import pytest

from tests.runs import learned, standing
from tests.scenarios import generate, shipped, with_brain
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.learn.learner import make_learner, resume_learner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Brain, InputError, LearnerKind, RecoachingPolicy, Role


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.json"


def assert_goes_on_alike(learner, file, more=3):
    save_checkpoint(learner.checkpoint(), file)
    resumed = resume_learner(load_checkpoint(file))
    assert standing(resumed) == standing(learner)
    for one in (learner, resumed):
        run(one, one.generation + more, keep_going=True)
    assert standing(resumed) == standing(learner)
    assert resumed.checkpoint() == learner.checkpoint()


def small(name, method=LearnerKind.GUIDED):
    """A checkpoint file leaves out the characters' looks, which these scenarios have."""
    return shipped(name, learner=method, population=12, survivors=2, games=20).for_learning


@pytest.mark.parametrize("method", LearnerKind)
@pytest.mark.parametrize(
    "name", ["every-rule", "the-pincer", "four-on-one", "museum", "the-tip-off"]
)
def test_a_resumed_run_equals_the_unbroken_one(name, method, file):
    assert_goes_on_alike(learned(small(name, method), 4), file)


@pytest.mark.parametrize("method", LearnerKind)
def test_so_it_does_on_generated_scenarios(method, file):
    scenarios = [parse_scenario(generate(seed)[0]) for seed in range(25)]
    settings = replace(scenarios[0].settings, learner=method, population=12, survivors=2)
    for scenario in (
        replace(one, settings=settings) for one in scenarios if one.level.learning_hunters
    ):
        assert_goes_on_alike(learned(scenario, 3), file)


@pytest.mark.parametrize("name", ["round-the-wall", "round-the-wall-anywhere"])
def test_so_it_does_when_both_sides_learn(name, file):
    assert_goes_on_alike(learned(with_brain(small(name), Role.PREY, Brain.LEARN), 3), file)


def test_so_it_does_against_a_given_team(file):
    hunters = learned(small("round-the-wall"), 5).best_team()
    learner = make_learner(
        with_brain(small("round-the-wall"), Role.PREY, Brain.LEARN), 2, fixed=hunters
    )
    learner.step()
    assert_goes_on_alike(learner, file)


@pytest.mark.parametrize("way", RecoachingPolicy)
@pytest.mark.parametrize("method", LearnerKind)
@pytest.mark.parametrize("name", ["flush-it-out", "flush-it-out-anywhere"])
def test_so_it_does_after_recoaching(name, method, way, file):
    learner = learned(small(name, method).uncoached, 2)
    learner.recoach(learner.scenario.with_coaching(saps=shipped("flush-it-out").coaching.saps), way)
    assert_goes_on_alike(learner, file, more=2)


@pytest.mark.parametrize(
    ("method", "key", "value", "message"),
    [
        (LearnerKind.PAPER, "teams", [[0]], "its teams do not fit"),
        (LearnerKind.PAPER, "teams", [[]] * 13, "its teams do not fit"),
        (LearnerKind.PAPER, "teams", [[0] * 21] * 13, "its teams do not fit"),
        (
            LearnerKind.PAPER,
            "teams",
            [[10**6]] * 13,
            "population 1, team 1: expected a whole number",
        ),
        (LearnerKind.GUIDED, "best", 5000, "its teams do not fit"),
        (LearnerKind.GUIDED, "niches", [[5000, 0]], "its niches do not fit"),
    ],
)
def test_a_checkpoint_that_was_tampered_with_is_refused(file, method, key, value, message):
    save_checkpoint(learned(small("flush-it-out", method), 2).checkpoint(), file)
    data = json.loads(file.read_text())
    data["searches"][0]["populations"][0][key] = value
    file.write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        resume_learner(load_checkpoint(file))

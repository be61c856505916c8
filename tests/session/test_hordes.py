"""Agents that are like another: in files, in edits, in coaching and in reports."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from tests import mazes
from tests.scenarios import build, hunter, prey
from xolemas.board.camera import Camera
from xolemas.board.piece_handles import placed_handles
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.horde_edits import (
    outsiders,
    possible_models,
    with_horde_size,
    with_model,
)
from xolemas.session.editing.level_edits import (
    revised,
    with_agent_changed,
    with_appearance_changed,
    with_new_agent,
    without_agent,
)
from xolemas.session.editing.order_giving import given
from xolemas.session.editing.patrol_edits import with_patrol
from xolemas.session.editing.repertoire import able_to, listed_orders
from xolemas.session.playback.replay import Replay
from xolemas.session.scene import Arrow, Piece, Scene
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import commented_text, scenario_text
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain, FrozenMap, InputError, Order, Role, Sap, Tactic, Team
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.team_fit import team_notes
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.explanations import explain
from xolemas_core.study.portraits import portray

MIND = mazes.WISE | {"tactics": ["chase", "cut-off", "follow"]}
CHASE = {"agent": "Ada", "when": {}, "action": "chase"}


def horde(*coaching, bo="Ada", cy="Ada"):
    return build(
        hunter([0, 0], "Ada", **MIND),
        hunter([0, 2], "Bo", like=bo),
        hunter([0, 4], "Cy", like=cy),
        prey([7, 2], brain="still"),
        world={"width": 8, "height": 5},
        coaching=list(coaching),
    )


def edited(scenario, edit):
    state, losses = revised(EditorState.of(scenario), edit)
    return state.scenario, losses


def likes(scenario):
    return {one.name: one.like for one in scenario.level.coachable}


def learned(scenario, name):
    return Sap(name, scenario.level.start, Tactic.CHASE, coached=False)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"bo": "Adda"}, 'there is no agent "Adda".*Ada'),
        ({"bo": "Bo"}, 'make "Bo" like itself'),
        ({"bo": "Cy", "cy": "Bo"}, "like itself"),
        ({"bo": "prey"}, '"prey" has no tactics'),
        ({"bo": 3}, "like"),
    ],
)
def test_a_bad_model_is_named(keys, message):
    with pytest.raises(InputError, match=message):
        horde(**keys)


def test_saving_keeps_a_likeness_as_it_was_written():
    written = 'like = "Bo"  # and so Ada\nmoods = ["sad"]'
    first, _, rest = scenario_text(horde()).rpartition('like = "Ada"')
    scenario = parse_scenario(first + written + rest)
    assert likes(scenario)["Cy"] == "Ada"
    assert written in commented_text(scenario.with_level(turns=77))
    for edit in (
        without_agent(scenario, scenario.agent("Bo")),
        with_agent_changed(scenario, scenario.agent("Bo"), name="Bob"),
        with_model(scenario, [scenario.agent("Bo")], ""),
        with_model(scenario, [scenario.agent("Cy")], ""),
    ):
        changed = edited(scenario, edit)[0]
        assert parse_scenario(commented_text(changed)).agents == changed.agents


def test_a_horde_follows_its_model_when_that_is_renamed_or_removed():
    scenario = horde(CHASE)
    renamed, _ = edited(scenario, with_agent_changed(scenario, scenario.agent("Ada"), name="Di"))
    assert likes(renamed) == {"Di": "", "Bo": "Di", "Cy": "Di"}
    bereft, losses = edited(scenario, without_agent(scenario, scenario.agent("Ada")))
    assert (likes(bereft), losses) == ({"Bo": "", "Cy": "Bo"}, [])
    assert [rule.agent for rule in bereft.rules_for("Cy")] == ["Bo"]
    assert bereft.agent("Bo").start == scenario.agent("Bo").start


def test_a_horde_grows_and_shrinks_in_one_edit():
    scenario = horde()
    ada = scenario.agent("Ada")
    grown, _ = edited(scenario, with_horde_size(scenario, ada, 12))
    assert [*likes(grown).values()] == ["", *["Ada"] * 11]
    assert len({one.start for one in grown.agents}) == 13
    assert likes(with_horde_size(grown, ada, 2)) == {"Ada": "", "Bo": "Ada"}
    assert with_new_agent(scenario, Role.HUNTER, ada).agents[-1].like == "Ada"


def test_a_horde_is_dressed_like_its_model_but_for_what_is_chosen():
    scenario = horde()
    scenario = with_appearance_changed(scenario, scenario.agent("Ada"), sprite="dog")
    scenario = with_appearance_changed(scenario, scenario.agent("Cy"), colour="#112233")
    ada, bo, cy, _ = costumes_of(scenario).values()
    assert bo == ada
    assert (cy.on_dark, cy.appearance.sprite) == ("#112233", "dog")


def test_an_agent_that_joins_a_horde_gives_up_what_it_learned_alone():
    scenario = horde()
    scenario = with_model(scenario, [scenario.agent("Cy")], "")
    team = Team((learned(scenario, "Ada"), learned(scenario, "Cy")))
    scenario = scenario.with_attachments(teams=FrozenMap({"best": team}))
    ada, cy = scenario.agent("Ada"), scenario.agent("Cy")
    assert possible_models(scenario.level, cy) == [ada]
    assert outsiders(scenario.level, ada) == [cy]
    joined, losses = edited(scenario, with_model(scenario, [ada], "Cy"))
    assert likes(joined) == {"Ada": "Cy", "Bo": "Cy", "Cy": ""}
    assert losses == ["1 learned card of “best”"]


def test_an_order_to_one_of_a_horde_goes_into_the_one_playbook():
    before = EditorState.of(horde())
    assert (before.playbook_names, before.with_agent("Cy").agent) == (["Ada"], "Ada")
    after = given(before, "Cy", Order(Tactic.FOLLOW, target="Ada")).state
    (rule,) = after.scenario.coaching.rules
    assert (rule.agent, rule.target) == ("Ada", "Cy")
    assert (rule.picture["Ada"], rule.picture["Cy"]) == (
        before.picture["Cy"],
        before.picture["Ada"],
    )


def test_what_one_of_a_horde_takes_up_the_model_has_too():
    scenario = horde()
    level = able_to(scenario.level, "Bo", Order(Tactic.HOLD, become="angry"))
    assert all(Tactic.HOLD in one.tactics and "angry" in one.moods for one in level.coachable)
    patrolling = with_patrol(scenario, "Bo", [(1, 1), (4, 4)])
    assert patrolling.level.can_use(patrolling.agent("Bo"), Tactic.PATROL)
    assert not patrolling.agent("Ada").patrol


def test_a_horde_has_one_portrait_that_counts_all_of_it():
    own = {"agent": "Cy", "when": {"steps": [7, 7]}, "action": "cut-off"}
    scenario = horde(own, CHASE)
    ada, cy = portray(scenario, Team(), 1)
    assert (ada.title, ada.catch_share, cy.title) == ("Ada (and 2 like it)", None, "Cy")
    assert cy.rules[0].applied == 1
    assert ada.rules[0].applied == 3 * play(scenario).turns - 1
    assert ada.rules[0].obeyed == cy.rules[0].obeyed == 1
    reasons = explain(scenario, Team(), play(scenario), "Cy")
    assert [(reasons[turn].rule.rule.agent, reasons[turn].rule.number) for turn in (0, 3)] == [
        ("Cy", 1),
        ("Ada", 1),
    ]


def test_shared_saps_explain_the_moves_of_all_and_are_counted_for_all():
    scenario = horde()
    team = Team((learned(scenario, "Ada"),))
    game = play(scenario, team)
    assert explain(scenario, team, game, "Bo")[0].winner.sap is team.saps[0]
    assert Replay(scenario, team, game, "").latest_choice("Bo", 1)[1] == "learned 1"
    assert [*report_coaching(scenario, team).uses.values()] == [3 * game.turns]
    assert team_notes(scenario, team) == []
    assert team_notes(scenario, Team()) == ["The team has no cards for Ada (and 2 like it)."]
    fled = scenario.with_brain([scenario.agent("Ada")], Brain.CHASE)
    assert "Those like Ada share its cards only" in team_notes(fled, team)[-1]


def test_copies_go_on_from_a_numbered_name():
    scenario = build(hunter([0, 0], "wolf 1", **MIND), prey([3, 3]))
    grown = with_horde_size(scenario, scenario.agents[0], 3)
    assert list(likes(grown)) == ["wolf 1", "wolf 2", "wolf 3"]


def test_a_horde_has_one_name_tag_and_one_handle_once_it_has_an_order():
    scenario = horde()
    pieces = tuple(Piece(one, *one.start) for one in scenario.agents)
    scene = Scene(scenario.world, pieces=pieces)
    assert [text for _, text in scene.name_tags] == ["Ada + 2 like it", "prey"]
    assert [text for _, text in replace(scene, pieces=pieces[1:]).name_tags] == ["Bo", "Cy", "prey"]
    camera = Camera.fitting(QRectF(0, 0, 8, 5), QRectF(0, 0, 400, 250))
    ordered = replace(scene, arrows=(Arrow(pieces[0], Tactic.CHASE, "coached"),))
    handled = [
        {handle.piece.agent.name for handle in placed_handles(one, camera, "Ada")}
        for one in (scene, ordered)
    ]
    assert handled == [{"Ada", "Bo", "Cy"}, {"Ada"}]


def test_the_list_of_orders_has_every_plain_tactic_before_those_about_teammates():
    level = horde().level
    actions = [order.action for order in listed_orders(level, level.agent("Ada"))]
    assert {Tactic.CORNER, Tactic.OUTWIT} <= set(actions[: actions.index(Tactic.FOLLOW)])

from dataclasses import replace
from itertools import groupby, pairwise

import pytest

from tests.mazes import RING
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.game.playing_teams import play
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Brain, Contact, Tactic, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.study.fields_of_view import search_maps

GUARDS = "Ada", "Bo", "Cy"


@pytest.fixture(scope="module")
def night():
    return shipped("night-guards")


def _doings(game, name):
    """Each stretch of one tactic and signal, as those two and its turns."""
    turns = [turn for turn in range(game.turns) if (name, turn) in game.orders]
    stretches = groupby(turns, lambda t: (game.orders[name, t].action, game.orders[name, t].signal))
    return [(*doing, list(turns)) for doing, turns in stretches]


def _tells_the_whole_story(scenario, game):
    calls = [(t[0], name) for name in GUARDS for _, signal, t in _doings(game, name) if signal]
    if not calls:
        return False
    called_at, caller = min(calls)
    assert game.belief(caller, called_at).awareness.contact is Contact.SEEN
    for name in GUARDS:
        (first, _, walked), (second, _, ran), *later = _doings(game, name)
        assert first is Tactic.PATROL
        assert walked[-1] >= 10
        assert second in (Tactic.CHASE, Tactic.CUT_OFF)
        assert 0 <= ran[0] - called_at <= 3
        rounds = [
            {game.trace[turn][name][:2] for turn in turns}
            for (before, _, searched), (tactic, _, turns) in pairwise(later)
            if (before, tactic) == (Tactic.SEARCH, Tactic.PATROL)
            and searched[-1] - searched[0] >= 18
        ]
        if not any(cells >= set(scenario.agent(name).patrol) for cells in rounds):
            return False
    return True


def test_the_guards_patrol_spot_call_search_and_go_back_to_their_rounds(night):
    games = [play(night, Team(), seed) for seed in range(40)]
    assert sum(_tells_the_whole_story(night, game) for game in games) >= 4
    assert any(game.outcome.hunters_won for game in games)


@pytest.mark.parametrize("hesitate", [0, 0.3])
def test_a_game_that_is_taken_over_keeps_moods_signals_patrols_and_searches(night, hesitate):
    agents = tuple(replace(agent, hesitate=hesitate) for agent in night.agents)
    night = night.with_level(agents=agents)
    match, moods = SteppedGame(night, Team(), 2), set()
    while not match.is_over and match.turn < 120:
        for _ in range(7):
            if not match.is_over:
                match.advance({})
        resumed = SteppedGame.resumed(night, Team(), 99, match.game, match.turn)
        assert (resumed.game.orders, resumed.game.beliefs) == (
            match.game.orders,
            match.game.beliefs,
        )
        for field in ("next_mood", "mood_turns", "patrol_point", "sought"):
            assert resumed.minds[field][:3].tolist() == match.minds[field][:3].tolist()
        assert (resumed.search_map("Ada") == match.search_map("Ada")).all()
        moods |= set(match.minds["mood"].tolist())
    assert len(moods) > 1


def test_the_search_map_spreads_from_the_last_sighting_and_holds_the_thief(night):
    game = play(night, Team(), 2)
    maps = search_maps(night, Team(), game, "Ada")
    contacts = [belief.awareness.contact for belief in game.beliefs["Ada"]]
    lost = [turn for turn, one in enumerate(maps) if one.likely.is_in.any()]
    assert len(maps) == game.turns
    assert lost[0] > contacts.index(Contact.REMEMBERED) - 2
    assert all(contacts[turn] is not Contact.SEEN for turn in lost)
    assert max(maps[turn].likely.is_in.sum() for turn in lost) > 20
    held = [maps[turn].likely.holds(game.trace[turn]["thief"][:2]) for turn in lost]
    assert sum(held) > 0.95 * len(held)


def test_hunters_that_just_chase_use_the_tactic_and_those_with_rules_keep_them():
    pack = hunter([1, 1], "idle", actions="4-way"), hunter([2, 1], "shy", tactics=["wait"])
    shy = {"agent": "shy", "when": {}, "action": "wait"}
    agents = *pack, prey([7, 1], brain="still")
    scenario = with_stand_ins(build(*agents, world={"map": RING}, coaching=[shy]), Team())
    game = play(scenario, Team())
    assert {(name, order.action) for (name, _), order in game.orders.items()} == {
        ("idle", Tactic.CHASE),
        ("shy", Tactic.WAIT),
    }
    assert game.outcome.hunters_won, "it goes round the teammate that stands in its way"


def test_with_open_edges_hunters_that_just_chase_use_the_brain():
    world = {"width": 9, "height": 6, "edges": "open"}
    scenario = with_stand_ins(build(hunter([1, 1]), prey([7, 1]), world=world), Team())
    assert (scenario.agent("hunter").brain, scenario.coaching.rules) == (Brain.CHASE, ())

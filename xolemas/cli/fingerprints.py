"""`xolemas fingerprints`."""

import os
from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from typer import Argument, Option

from xolemas.cli.options import (
    AgentOption,
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    actor_name,
    idle_remark,
    moved_here,
    read_scenario,
    scripted_brain,
    tell_team_notes,
    with_brains,
)
from xolemas.cli.terminal import load_engine, plain, say, say_json
from xolemas_core.files.double import read_double
from xolemas_core.files.json_text import kind_of, parse_json
from xolemas_core.files.recording import load_played_games
from xolemas_core.files.team import load_team
from xolemas_core.files.text import read_text
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Action, Brain, InputError, Scenario, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.model.errors import blaming


def _read_player(word: str, scenario: Scenario, agent: str) -> ComparedPlayer:
    path = Path(word)
    if brain := scripted_brain(word):
        return ComparedPlayer(word, brain)
    if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        root = parse_json(read_text(path), word, "recording, a brain or a team")
        if (kind := kind_of(root)) == "brain":
            return ComparedPlayer(word, read_double(root))
        if kind == "team":
            if not scenario.level.saps_for(team := load_team(path, scenario), agent):
                raise InputError(
                    f'{word}: this team has no SAPs for "{agent}", so it plays no part here'
                )
            return ComparedPlayer(word, team)
    return ComparedPlayer(word, tuple(load_played_games(path, scenario, agent, word)))


def fingerprints(
    name: ScenarioArgument,
    words: Annotated[
        list[str],
        Argument(
            metavar="PLAYER...",
            help="A folder of recordings, a recording, a brain, a team, or a scripted brain.",
        ),
    ],
    agent: AgentOption,
    games: Annotated[
        int, Option(min=1, max=10_000, metavar="N", help="What each brain or team plays.")
    ] = 200,
    team_file: TeamOption = None,
    brains: BrainOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Say how alike players, captured brains, teams and scripted brains play one agent."""
    scenario, seed = with_brains(read_scenario(name), brains), pick_seed(seed)
    agent = actor_name(scenario, agent)
    players = [_read_player(word, scenario, agent) for word in words]
    team = load_team(team_file, scenario) if team_file else scenario.coaching.team
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.study.likeness import liken

    with blaming(name):
        team = moved_here(scenario, team)
        players = [
            ComparedPlayer(n, moved_here(scenario, mind) if isinstance(mind, Team) else mind)
            for n, mind in players
        ]
        found = liken(scenario, team, agent, players, games, seed)
    nearest = [None if n is None else words[n] for n in map(found.nearest, range(len(players)))]
    if json:
        listed = (
            {
                "name": one.name,
                "kind": one.kind,
                "nearest": other,
                "map": point,
                "fingerprint": own.tolist(),
            }
            for one, other, point, own in zip(
                players, nearest, found.points.tolist(), found.prints, strict=True
            )
        )
        say_json(
            {
                "players": list(listed),
                "similarity": found.similar.tolist(),
                "actions": list(Action),
                "seed": seed,
                **notes,
            }
        )
        return
    table = Table(
        "",
        "Player",
        "Kind",
        *map(str, range(1, len(players) + 1)),
        "Nearest",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for number, (player, row, other) in enumerate(
        zip(players, found.similar, nearest, strict=True), 1
    ):
        table.add_row(
            str(number),
            plain(player.name),
            player.kind,
            *(f"{one:.2f}" for one in row),
            plain(other or ""),
        )
    others = scenario.with_brain([scenario.agent(agent)], Brain.STILL)
    say(
        table,
        f"1 is the same style. Brains and teams played {games:,} games each; seed {seed}.",
        *idle_remark(others, team),
    )

"""Checkpoint files: a run as JSON, with its scenario, one SAP or team a line."""

import re
from pathlib import Path

from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.json_text import check_kind, dumps, parse_json
from xolemas_core.files.safe_writing import write_output
from xolemas_core.files.saps import SAP_KEYS, read_sap, sap_data
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.shared_fields import read_agent
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.files.text import read_text
from xolemas_core.model import InputError, Sap, Scenario, limits
from xolemas_core.model.checkpoint import Checkpoint, Population, SearchState
from xolemas_core.model.errors import blaming
from xolemas_core.model.settings import RANGES

FORMAT = 1
_COUNT = 2**53
_LEARNED_KEYS = tuple(key for key in SAP_KEYS if key not in ("reach", "must"))


def is_checkpoint(path: Path) -> bool:
    """Tell at a glance whether a file is a checkpoint, even a damaged one."""
    try:
        return bool(re.search(r'"searches"\s*:\s*\[\s*(\{|]\s*}\s*$)', read_text(path)))
    except InputError:
        return False


def load_checkpoint(path: Path) -> Checkpoint:
    """Read and check a checkpoint file, with the scenario that it embeds."""
    root = parse_json(read_text(path), str(path), "checkpoint")
    check_kind(root, "checkpoint")
    root.check_format(FORMAT)
    fields = root.table(
        ("format", "seed", "generation", "scenario", "searches"),
        ("against", "uncoached", "curve", "marks"),
    )
    scenario = parse_scenario(fields["scenario"].text(), f"{path}: scenario")
    generation = fields["generation"].whole(0, _COUNT)
    return Checkpoint(
        scenario.for_learning,
        fields["seed"].whole(0, limits.SEED),
        generation,
        tuple(_read_search(item, scenario) for item in fields["searches"].items("search")),
        parse_team(fields["against"].text(), scenario, f"{path}: against")
        if "against" in fields
        else None,
        "uncoached" in fields and fields["uncoached"].flag(),
        tuple(_read_point(item, generation) for item in fields["curve"].items())
        if "curve" in fields
        else (),
        tuple(item.whole(1, generation) for item in fields["marks"].items())
        if "marks" in fields
        else (),
    )


def _read_point(value: FileValue, last: int) -> tuple[int, float, float]:
    generation, best, mean = value.row(3)
    return generation.whole(1, last), best.amount(2**63), mean.amount(2**63)


def _read_search(value: FileValue, scenario: Scenario) -> SearchState:
    fields = value.table(("games_played", "has_won", "began", "judged", "games", "populations"))
    return SearchState(
        populations=tuple(
            _read_population(item, scenario) for item in fields["populations"].items("population")
        ),
        has_won=fields["has_won"].flag(),
        games=fields["games"].whole(*RANGES["games"]),
        **{key: fields[key].whole(0, _COUNT) for key in ("games_played", "began", "judged")},
    )


def _read_population(value: FileValue, scenario: Scenario) -> Population:
    fields = value.table(("best", "ignores_teammates", "cost", "niches", "saps", "teams"))
    saps = tuple(_read_learned(item, scenario) for item in fields["saps"].items("SAP"))
    teams = tuple(
        tuple(one.whole(0, len(saps) - 1) for one in team.items())
        for team in fields["teams"].items("team")
    )
    niches = (item.row(2) for item in fields["niches"].items())
    return Population(
        saps,
        teams,
        best=fields["best"].whole(0, _COUNT),
        ignores_teammates=fields["ignores_teammates"].flag(),
        cost=fields["cost"].amount(2**100, lowest=-(2**100)),
        niches=tuple((niche.whole(0, _COUNT), tries.whole(0, _COUNT)) for niche, tries in niches),
    )


def _read_learned(value: FileValue, scenario: Scenario) -> Sap:
    fields = value.table(("agent", "board", "action"), _LEARNED_KEYS)
    return read_sap(fields, scenario, read_agent(fields["agent"], scenario), coached=False)


def save_checkpoint(checkpoint: Checkpoint, path: Path, is_update: bool = False) -> Path | None:
    """Write a checkpoint, and return the copy that was kept of another run in its place.

    An update is a later state of the run in that file, and needs no copy.
    """
    with blaming(path):
        text = checkpoint_text(checkpoint)
    return write_output(path, FileKind.CHECKPOINT, text, is_update=is_update)


def checkpoint_text(checkpoint: Checkpoint) -> str:
    """Return a checkpoint as JSON, refusing one too large to be read back."""
    if any(
        len(one.saps) > limits.LIST for state in checkpoint.searches for one in state.populations
    ):
        raise InputError(
            f"cannot be written: the population has over {limits.LIST:,} different SAPs"
        )
    head: dict[str, object] = {
        "format": FORMAT,
        "seed": checkpoint.seed,
        "generation": checkpoint.generation,
    }
    optional = {
        "uncoached": checkpoint.is_uncoached,
        "against": checkpoint.against and team_text(checkpoint.against),
        "curve": checkpoint.curve,
        "marks": checkpoint.marks,
    }
    head |= {
        "scenario": scenario_text(checkpoint.scenario.for_learning),
        **{k: v for k, v in optional.items() if v},
    }
    return _nested(head, searches=list(map(_search_text, checkpoint.searches))) + "\n"


def _search_text(state: SearchState) -> str:
    head = {key: value for key, value in vars(state).items() if key != "populations"}
    return _nested(head, populations=list(map(_population_text, state.populations)))


def _population_text(population: Population) -> str:
    head = {key: value for key, value in vars(population).items() if key not in ("saps", "teams")}
    saps = [dumps({"agent": sap.agent, **sap_data(sap)}) for sap in population.saps]
    return _nested(head, saps=saps, teams=list(map(dumps, population.teams)))


def _nested(head: dict[str, object], **lists: list[str]) -> str:
    """A table that ends in lists whose items are JSON already."""
    entries = [f"{dumps(key)}: {dumps(value)}" for key, value in head.items()]
    entries += [f"{dumps(key)}: [\n" + ",\n".join(items) + "]" for key, items in lists.items()]
    return "{" + ",\n".join(entries) + "}"

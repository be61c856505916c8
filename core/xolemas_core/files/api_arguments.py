"""Checks what is given to the Python API, with the words that the readers of files use."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.shared_fields import read_agent
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Agent, InputError, Role, Scenario, limits

T = TypeVar("T")


def _plain(raw: Any) -> Any:
    """Tuples, and numpy's numbers and arrays, become what a file would hold."""
    if isinstance(raw, Mapping):
        return {str(key): _plain(item) for key, item in raw.items()}
    if isinstance(raw, list | tuple | set | frozenset):
        return list(map(_plain, raw))
    return raw.tolist() if hasattr(raw, "tolist") else raw


def given(raw: object, name: str) -> FileValue:
    """Wrap an argument, so that it is checked like a value from a file."""
    return FileValue(_plain(raw), name)


def instance(raw: object, kind: type[T], name: str) -> T:
    """Return an argument if it is of the given class, and otherwise refuse it by name."""
    if not isinstance(raw, kind):
        raise InputError(f"{name}: expected a {kind.__name__}, found {type(raw).__name__}")
    return raw


def path_text(raw: object, name: str = "path") -> str:
    """Return a path argument as text, refusing what cannot name a file."""
    text = os.fspath(raw) if isinstance(raw, os.PathLike) else raw
    if not isinstance(text, str) or not text or "\0" in text:
        given(raw, name).expected("the name of a file")
    return text


def read_path(raw: object) -> Path:
    """Check a path argument, which may be text or path-like."""
    return Path(path_text(raw))


def read_seed(raw: object, otherwise: int | None = None) -> int:
    """Check a seed argument. None stands for `otherwise`, or else for a fresh seed."""
    return pick_seed(otherwise) if raw is None else given(raw, "seed").whole(0, limits.SEED)


def read_threads(raw: object) -> BatchRunner:
    """Return a runner with the number of threads asked for; None means all cores."""
    return BatchRunner(
        all_cores() if raw is None else given(raw, "threads").whole(1, limits.THREADS)
    )


def read_actor(value: FileValue, scenario: Scenario) -> Agent:
    """Return the agent of this name, refusing one that is only an obstacle."""
    agent = read_agent(value, scenario)
    if agent.is_obstacle:
        value.fail(f'"{agent.name}" is a still bystander, which is part of the level')
    return agent


def read_controlled(raw: object, scenario: Scenario) -> list[str]:
    """Return the names of the agents that the caller controls, in the order of the file.

    None means the coachable agents or, without any, the hunters.
    """
    if raw is None:
        return [
            agent.name
            for agent in scenario.level.coachable or scenario.level.agents_with_role(Role.HUNTER)
        ]
    value = given(
        list(raw) if isinstance(raw, Iterable) and not isinstance(raw, str) else raw, "agents"
    )
    if not (chosen := {read_actor(item, scenario).name for item in value.items()}):
        value.fail("is empty")
    return [agent.name for agent in scenario.agents if agent.name in chosen]

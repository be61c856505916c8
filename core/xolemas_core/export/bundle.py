"""The files of an export."""

from xolemas_core.coaching.moving_saps import transplanted
from xolemas_core.export.describing import Data, describe
from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.summary import summary
from xolemas_core.export.targets import Target
from xolemas_core.export.witness import Witness
from xolemas_core.files.shipped import RESOURCES
from xolemas_core.model import Scenario, Team

_RUNTIMES = RESOURCES / "runtimes"
_SOURCES = {".py", ".lua", ".cs", ".gd", ".md"}
_HOW_TO = "HOW-TO.md"
_RECORDED_BOARDS = 200


def runtime_files(target: Target) -> dict[str, bytes]:
    """The same for every team. The how-to ends with what holds for all languages."""
    files = {
        path.name: path.read_bytes()
        for path in sorted((_RUNTIMES / target).iterdir())
        if path.suffix in _SOURCES
    }
    return files | {
        _HOW_TO: files[_HOW_TO] + b"\n" + (_RUNTIMES / "every-language.md").read_bytes()
    }


def data_files(target: Target, data: Data, record: Data) -> dict[str, bytes]:
    dialect, contents = DIALECTS[target], {"brain_data": data, "self_test_data": record}
    return {
        name + dialect.suffix: dialect.document(content).encode()
        for name, content in contents.items()
    }


def bundle(
    scenario: Scenario, team: Team, target: Target, seed: int = 0, title: str = ""
) -> dict[str, bytes]:
    """By name. The seed picks the games of the self-test, and the title is the team's."""
    about, team = summary(scenario, team, title), transplanted(scenario, team)
    data, witness = describe(scenario, team, seed), Witness(scenario, team, seed)
    witness.measure()
    witness.watch(_RECORDED_BOARDS)
    files = runtime_files(target) | data_files(target, data, witness.record)
    heading, rest = files[_HOW_TO].split(b"\n", 1)
    return files | {_HOW_TO: b"\n\n".join((heading, about.encode())) + rest}

"""Reading and writing TOML, whatever it describes."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, TypeGuard, cast

import tomli
import tomlkit
from tomlkit.items import Integer, Item, Trivia

from xolemas_core.files.file_value import FileValue
from xolemas_core.model import InputError

STRING = (
    r'"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'{3}(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'[^'\n]*+'"
)
COMMENT = r"\#[^\n]*+"

_SMALL = 20_000
"""In characters. A text of that length is read in a moment, whatever it holds."""
_STRINGS_AND_COMMENTS = re.compile(rf"{STRING}|{COMMENT}(?:\s*+{COMMENT})*+", re.DOTALL)
_HEADER = re.compile(r"\n[ \t]*+\[\[?+[ \t]*+([\w-]++)(?![ \t]*+,)")
_OVERSIZED = {
    "a key of more than 16 parts": re.compile(r"\.(?:[ \t]*+[\w-]++[ \t]*+\.){15}"),
    "a table of more than 5,000 keys": re.compile(
        r"(?:\A|\n[ \t]*\[[^\n]*+)(?:\s*+[\w-][^\n]*+){5000}"
    ),
    "a list of more than 100,000 values": re.compile(r"=(?:[^=,]*+,){100000}"),
}
_MOST_KINDS = 100
_CELLS_A_LINE = 8
_MANY_CELLS = re.compile(
    r'\[\[items]]\n(?:(?!at =)(?!.*(?:"{3}|\x27{3})).*\n)*+'
    r"at = (\[(?:\s*+\[\d+, \d+],){100,}+\s*+])"
)


class TomlMultilineString(str):
    """A text that is written over several lines. It holds neither quotes nor backslashes."""


class TomlLiteralString(str):
    """A text that is written over several lines, without escapes. It holds no apostrophes."""


class TomlCellList(list[list[int]]):
    """A list of cells that, if it is long, is written with a line for each row of the map."""


def parse_toml(text: str, source: str, most_tables: Mapping[str, int]) -> FileValue:
    """Parse TOML. What would take long to read, only to be refused, is refused first."""
    if len(text) > _SMALL:
        _check_bulk(FileValue(None, source), _STRINGS_AND_COMMENTS.sub("s", text), most_tables)
    try:
        return FileValue(tomli.loads(text), source)
    except RecursionError as error:
        raise InputError(f"{source}: not valid TOML: it is nested too deeply") from error
    except ValueError as error:
        if text.lstrip().startswith("{"):
            advice = (
                "a scenario is a TOML file, and a team is loaded with File > Load team, or --team"
            )
            raise InputError(f"{source}: this is JSON, perhaps a team; {advice}") from error
        raise InputError(f"{source}: not valid TOML: {str(error)[:400]}{_advice(text)}") from error


def _advice(text: str) -> str:
    if re.search(r"(?m)^[\w\[ \t=]*+\xa0", text):
        return "; a line has a non-breaking space, as from a web page, so type its spaces again"
    if re.search(r"=[ \t]*[“”‘’„]", text):  # noqa: RUF001
        return '; use straight quotes ("), not curly ones'
    return (
        '; words need quotes, as in role = "prey"'
        if re.search(r"= *(?!true|false)[A-Za-z]+ *\n", text)
        else ""
    )


def _check_bulk(root: FileValue, skeleton: str, most_tables: Mapping[str, int]) -> None:
    kinds = set()
    for header in _HEADER.finditer(skeleton):
        kinds.add(header[1])
        if len(kinds) > _MOST_KINDS:
            root.fail(f"has over {_MOST_KINDS} kinds of table, which no scenario does")
    for what, pattern in _OVERSIZED.items():
        if pattern.search(skeleton):
            root.fail(f"has {what}, which no scenario does")
    for key, limit in most_tables.items():
        if (count := len(re.findall(rf"\[\[[ \t]*{key}[ \t]*]]", skeleton))) > limit:
            root.fail(f"{key}: there are {count:,}; the limit is {limit:,}")


def table_text(data: Mapping[str, object], key: str = "", is_listed: bool = False) -> str:
    """Return a table as TOML; without a key, as the top of a file.

    A list of tables within it comes last, as tables of their own.
    """
    lists = {name: value for name, value in data.items() if is_table_list(value)}
    head = f"[[{key}]]\n" if is_listed else f"[{key}]\n" if key else ""
    lines = (
        f"{_key_text(name)} = {value_text(value)}\n"
        for name, value in data.items()
        if name not in lists
    )
    inner = (
        f"\n{table_text(item, f'{key}.{name}', True)}"
        for name, items in lists.items()
        for item in items
    )
    return "".join((head, *lines, *inner))


def is_table_list(value: object) -> TypeGuard[list[Mapping[str, object]]]:
    """Tell whether a value is written as `[[tables]]`."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def value_text(value: object) -> str:
    """Return a value as inline TOML.

    tomlkit takes seconds over thousands of pictures, so it is left only the single values.
    """
    if isinstance(value, Mapping):
        entries = ", ".join(f"{_key_text(key)} = {value_text(item)}" for key, item in value.items())
        return f"{{ {entries} }}" if value else "{}"
    if isinstance(value, TomlCellList) and len(value) > _CELLS_A_LINE:
        return "".join(("[\n", *(f"  {line},\n" for line in _cell_lines(value)), "]"))
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, TomlMultilineString | TomlLiteralString):
        quotes = ('"' if isinstance(value, TomlMultilineString) else "'") * 3
        return f"{quotes}\n{value}{quotes}"
    return str(value) if type(value) is int else _single_text(value)


def editable_value(value: object) -> Item:
    """Return a value for tomlkit to put into a document."""
    text = value_text(value)
    return _verbatim(text) if isinstance(value, TomlCellList) else tomlkit.value(text)


def editable_table(text: str) -> tomlkit.TOMLDocument:
    """Parse one table of a file with tomlkit. A long list of items can only be replaced."""
    if not (found := _MANY_CELLS.match(text)):
        return tomlkit.parse(text)
    document: Any = tomlkit.parse(f"{text[: found.start(1)]}0{text[found.end(1) :]}")
    document["items"][0]["at"] = _verbatim(found[1])
    return cast(tomlkit.TOMLDocument, document)


def _verbatim(text: str) -> Item:
    """tomlkit takes a second over a few thousand cells, but writes a number as it was spelt."""
    return Integer(0, Trivia(), text)


def _cell_lines(cells: TomlCellList) -> Iterator[str]:
    """A list that is not in reading order has no rows to keep apart."""
    has_rows = all(one[1] <= other[1] for one, other in pairwise(cells))
    for _, row in groupby(cells, lambda cell: has_rows and cell[1]):
        texts = [f"[{x}, {y}]" for x, y in row]
        for first in range(0, len(texts), _CELLS_A_LINE):
            yield ", ".join(texts[first : first + _CELLS_A_LINE])


@lru_cache(maxsize=1024, typed=True)
def _single_text(value: str | float | bool) -> str:
    # Readers of TOML 1.0 do not know the escape \e.
    text = tomlkit.item(value).as_string()
    return re.sub(r"\\.", lambda escape: r"\u001b" if escape[0] == r"\e" else escape[0], text)


def _key_text(key: str) -> str:
    return key if key.isascii() and key.replace("-", "_").isidentifier() else _single_text(key)

"""Updates the text of a scenario file. What has not changed stays as it was written.

Only the sections that change go through tomlkit 0.15, for two reasons:

- Given a whole file, it gathers the tables of each key, even without an edit. A `[[coaching]]`
  between two `[[agents]]` moves, and leaves the comment above it behind. Plain tomlkit fails six
  tests of tests/app/test_saving_as_written.py.
- It is slower. Deleting one of 500 SAPs and making the text takes it 0.54 s, against 0.10 s here
  with the check that the text reads back. With 5,000 SAPs it is 6.0 s against 1.5 s. (Pictures of
  four agents, from `large_scenario` in tests/large.py; Python 3.11, one core.)
"""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable

from xolemas_core.files.agents import SHARED_KEYS
from xolemas_core.files.scenario_tables import SINGLE, TOP, Data, ScenarioTable, tables_of
from xolemas_core.files.shared_fields import picture_data
from xolemas_core.files.toml_sections import TomlSection, split_sections
from xolemas_core.files.toml_text import (
    editable_table,
    editable_value,
    is_table_list,
    table_text,
    value_text,
)
from xolemas_core.model import Scenario
from xolemas_core.model.scenario import OriginalFile

Written = MutableMapping[str, Any]
"""A table of tomlkit's."""

_WITH_BOARDS = ("coaching", "plays", "drills", "ways_to_win")
_MATCH_KEYS: tuple[Callable[[Any], object], ...] = (
    lambda subject: getattr(subject, "id", None),
    lambda subject: subject,
    lambda subject: subject[0] if type(subject) is tuple else getattr(subject, "name", None),
    lambda subject: getattr(subject, "picture", None),
)
"""By which a new table is taken for an old one, from the surest."""


def amended(original_file: OriginalFile, scenario: Scenario) -> str:
    """Return the original file's text, changed to describe `scenario`."""
    sections, ending = split_sections(original_file.text)
    old = tables_of(original_file.scenario, as_read=True)
    editor = _Editor(original_file.scenario, scenario)
    top, places = tomlkit.parse(sections[0].body), [[section] for section in sections]
    last = 0
    for key, tables in tables_of(scenario, as_read=True).items():
        own = [place for place, section in enumerate(sections) if section.key == key]
        if key == TOP:
            editor.amend(top, old[key][0], tables[0])
        elif (inline := _spelling(top, key)) is not None:
            editor.amend_inline(top, inline, old[key], tables)
        else:
            _rearrange(
                places,
                own,
                last,
                editor.sections(key, [sections[p] for p in own], old[key], tables),
            )
        last = max([last, *own])
    places[0][0] = sections[0]._replace(body=top.as_string())
    return "".join(section.text for place in places for section in place) + ending


def _rearrange(
    places: list[list[TomlSection]],
    own: list[int],
    last: int,
    new: list[tuple[int | None, TomlSection]],
) -> None:
    """Put the sections that stay into the old places, in the new order.

    A new section follows the one before it.
    """
    gaps = {place: places[place][0].gap for place in own}
    for place, gap in gaps.items():
        places[place][0] = TomlSection(TOP, gap if gap.strip() else "", "", "")
    free = iter(sorted(own[source] for source, _ in new if source is not None))
    place = own[0] if own else last
    for source, section in new:
        place = place if source is None else next(free)
        if source is not None and len(places[place]) == 1:
            places[place] = [section._replace(gap=gaps[place])]
        else:
            places[place].append(section._replace(gap="\n"))


def _sources(old: list[ScenarioTable], new: list[ScenarioTable]) -> list[int | None]:
    """For each new table, the old one that it goes on from."""
    sources: list[int | None] = [None] * len(new)
    for match_key in _MATCH_KEYS:
        waiting: dict[object, list[int]] = {}
        for place in sorted(set(range(len(old))).difference(sources), reverse=True):
            if (identity := match_key(old[place].subject)) is not None:
                waiting.setdefault(identity, []).append(place)
        for place, table in enumerate(new):
            if sources[place] is None and (alike := waiting.get(match_key(table.subject))):
                sources[place] = alike.pop()
    return sources


def _spelling(written: Mapping[str, Any], keyword: str) -> str | None:
    return next((key for key in written if key.strip().lower() == keyword), None)


class _Editor:
    def __init__(self, old: Scenario, new: Scenario) -> None:
        self._start = picture_data(new.level.start)
        # A picture that leaves an agent out would move along with its start.
        self._has_moved = old.level.start != new.level.start
        # A `like` may be written as the name of one that is itself like another.
        before, after = ({(a.name, a.like) for a in one.agents if a.like} for one in (old, new))
        self._has_regrouped = not before <= after

    def sections(
        self,
        key: str,
        written: list[TomlSection],
        old: list[ScenarioTable],
        new: list[ScenarioTable],
    ) -> list[tuple[int | None, TomlSection]]:
        """Each with the place of the old one that it goes on from."""
        if key in SINGLE and not written:
            is_needed = bool(new) and [table.subject for table in old] != [new[0].subject]
            return (
                [(None, TomlSection(key, "", "", table_text(new[0].data(), key)))]
                if is_needed
                else []
            )
        found: list[tuple[int | None, TomlSection]] = []
        for table, source in zip(
            new, [0] * len(new) if key in SINGLE else _sources(old, new), strict=True
        ):
            if source is None:
                found.append(
                    (
                        source,
                        TomlSection(key, "", "", table_text(table.data(), key, is_listed=True)),
                    )
                )
                continue
            section = written[source]
            if self._differs(key, old[source], table):
                document = editable_table(section.body)
                (content,) = document.values()
                self.amend(content if key in SINGLE else content[0], old[source], table)
                section = section._replace(body=document.as_string().rstrip("\n") + "\n")
            found.append((source, section))
        return found

    def _differs(self, key: str, old: ScenarioTable, new: ScenarioTable) -> bool:
        if key == "agents" and self._has_regrouped:
            return True
        return old.subject != new.subject or (self._has_moved and key in _WITH_BOARDS)

    def amend_inline(
        self, top: Written, spelt: str, old: list[ScenarioTable], new: list[ScenarioTable]
    ) -> None:
        """For a table, or a list of them, that stands at the top of the file as a value."""
        key, written = spelt.strip().lower(), top[spelt]
        if key in SINGLE:
            self.amend(written, old[0], new[0]) if new else top.pop(spelt)
            return
        kept: dict[int, int] = {}
        for place, source in enumerate(_sources(old, new)):
            if source is not None and source > next(reversed(kept.values()), -1):
                kept[place] = source
        for source in sorted(set(range(len(old))).difference(kept.values()), reverse=True):
            del written[source]
        for place, table in enumerate(new):
            if place not in kept:
                written.insert(place, tomlkit.value(value_text(table.data())))
            elif self._differs(key, old[kept[place]], table):
                self.amend(written[place], old[kept[place]], table)

    def amend(self, written: Written, old: ScenarioTable, new: ScenarioTable) -> None:
        needed = new.data()
        if self._has_regrouped and "like" in old.data():
            _regroup(written, needed)
        self._amend(
            written, old.imply(old.subject) | old.data(), new.imply(new.subject) | needed, needed
        )

    def _amend(self, written: Written, old: Data, new: Data, needed: Data) -> None:
        for key in old | new:
            spelt = _spelling(written, key)
            value, before = new.get(key), old.get(key)
            if key == "board" and spelt and value:
                drawn = written[spelt]
                before = {name: pose for name, pose in old[key].items() if name in drawn}
                renamed = value.keys() - old[key].keys() if drawn.keys() - value.keys() else ()
                shown = {*drawn, *renamed}
                value = {
                    name: pose
                    for name, pose in value.items()
                    if name in shown or pose != self._start.get(name)
                }
            if spelt is None:
                if key in needed:
                    _put(written, key, value)
            elif key not in new:
                del written[spelt]
            elif is_table_list(value) and is_table_list(before) and len(value) == len(before):
                for inner, was, now in zip(written[spelt], before, value, strict=True):
                    self._amend(inner, dict(was), dict(now), dict(now))
            elif value != before:
                _put(written, spelt, value, before)


def _regroup(written: Written, needed: Data) -> None:
    """Name an agent's model itself. With none, drop the keys that its model used to override."""
    if "like" not in needed:
        for key in SHARED_KEYS:
            if key not in needed and (spelt := _spelling(written, key)):
                del written[spelt]
    elif (spelt := _spelling(written, "like")) and written[spelt] != needed["like"]:
        _put(written, spelt, needed["like"])


def _put(written: Written, key: str, value: Any, before: Any = None) -> None:
    """Set a key. A table with lines of its own is changed line by line, to keep its comments."""
    inner = written.get(key)
    if (
        isinstance(value, dict)
        and isinstance(inner, MutableMapping)
        and not isinstance(inner, InlineTable)
        and value
    ):
        for name in [name for name in inner if name not in value]:
            del inner[name]
        for name in [
            name for name in value if name not in inner or value[name] != (before or {}).get(name)
        ]:
            inner[name] = tomlkit.value(value_text(value[name]))
    elif is_table_list(value) and (
        isinstance(inner, AoT) or (inner is None and not isinstance(written, InlineTable))
    ):
        text = "".join(f"\n{table_text(item, key, True)}" for item in value)
        written[key] = tomlkit.parse(text)[key]
    else:
        written[key] = editable_value(value)

"""What an object of a level can be taken for, and how a user says so in text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from xolemas_core.files.file_value import suggestion
from xolemas_core.levels.level_object import LevelObject
from xolemas_core.model import InputError

_AUTO = "auto"
_LONGEST_NAME = 40


class Meaning(StrEnum):
    """What becomes of an object in the scenario."""

    HUNTER = "hunter"
    PREY = "prey"
    ITEM = "item"
    EXIT = "exit"
    ZONE = "zone"
    PLACE = "place"
    PATROL = "patrol"
    NOTHING = "nothing"


@dataclass(eq=False)
class ObjectReading:
    """What one object is taken for. The steps of an import fill it in."""

    thing: LevelObject
    meaning: Meaning
    why: str
    is_chosen: bool = False
    """The user said so."""
    is_vague: bool = False
    """It is only a weak guess, which a better one replaces."""
    character: str = ""
    """Whose patrol it is, or the character that it became."""
    used_properties: set[str] = field(default_factory=set)

    def take_for(self, meaning: Meaning, why: str) -> None:
        """Replace the meaning, and the reason for it."""
        self.meaning, self.why = meaning, why

    def leave_out(self, why: str) -> None:
        """Record that the object is not used after all."""
        self.take_for(Meaning.NOTHING, why)


def clean_name(text: str) -> str:
    """Return a name from a file as one short line of printable text."""
    printable = "".join(sign if sign.isprintable() else " " for sign in text)
    return " ".join(printable.split())[:_LONGEST_NAME].strip()


def own_name(thing: LevelObject) -> str:
    """Return an object's name or else, as entities have none, its property `name`."""
    given = (value for key, value in thing.properties.items() if key.casefold() == "name")
    return clean_name(thing.name or next(given, ""))


def key_of(thing: LevelObject) -> str:
    """Return what an object is listed as, together with its likes."""
    return own_name(thing) or clean_name(thing.kind) or clean_name(thing.layer) or "unnamed"


def meaning_text(key: str, meaning: Meaning | None, character: str = "") -> str:
    """Return a choice as `OBJECTS=MEANING`. None leaves the meaning to the import again."""
    owner = f":{character}" if character and meaning is Meaning.PATROL else ""
    return f"{key}={meaning or _AUTO}{owner}"


def parse_meaning(text: str) -> tuple[str, Meaning | None, str]:
    """Return the objects, the meaning and the character that a `meaning_text` names."""
    words = [*Meaning, _AUTO]
    for at in (at for at, sign in enumerate(text) if sign == "="):
        word, _, character = text[at + 1 :].partition(":")
        word = word.strip().lower()
        if word in words and (word == Meaning.PATROL or not character):
            return text[:at].strip(), None if word == _AUTO else Meaning(word), character.strip()
    raise InputError(f'"{text}" must be OBJECTS=MEANING, with one of {", ".join(words)}')


def objects_called(key: str, things: Sequence[LevelObject]) -> list[LevelObject]:
    """Return the objects that are listed as `key`, or else have it as id, class or layer."""
    wanted = key.casefold()
    return (
        [thing for thing in things if key_of(thing) == key]
        or [thing for thing in things if key_of(thing).casefold() == wanted]
        or [
            thing
            for thing in things
            if wanted in map(str.casefold, (f"#{thing.id}", thing.kind, thing.layer))
        ]
    )


def combined_meanings(
    remembered: Sequence[str], given: Sequence[str], things: Sequence[LevelObject]
) -> tuple[str, ...]:
    """Return the last choice for each key. One that is newly given must name some object."""
    latest: dict[str, str] = {}
    for text in (*remembered, *given):
        key, meaning, character = parse_meaning(text)
        was_chosen = latest.pop(key.casefold(), None)
        if meaning:
            latest[key.casefold()] = meaning_text(key, meaning, character)
        if not (text in remembered or was_chosen or objects_called(key, things)):
            keys = list(dict.fromkeys(map(key_of, things)))
            advice = suggestion(key, keys) if keys else "the level has none"
            raise InputError(f'there is no object "{key}"; {advice}')
    return tuple(latest.values())

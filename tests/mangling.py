"""Spoils files in the ways that slips, other programs and damage do."""

import json
import re

import tomli
import tomlkit

ODD_VALUES = [
    *(0, -1, 1, 2, 7, 2**31, 2**63, 10**30),
    *(0.5, -0.0, 1e308, float("inf"), float("nan"), True, False),
    *("", " ", "random", "W", "#", "#\n#", "é", "\0", "\ud800", "a" * 5000),
    *("learn", "open", "captured", "prey", "../x"),
    *([], [[]], [0], [0, 0], [1, 1, "E"], [-5, 99], ["a"], [{}], [10**5, -(10**5)]),
    *({}, {"": 0}, {"a": {"b": []}}),
]
_WORD = re.compile(r"""[\w.#-]+|"[^"\n]*"|\S""")
_ODD_TOKENS = [
    *"[]{}\"'=,:<>&#\\\n\t ",
    *("'" * 3, "\ufeff", "\u2028", "-1", "1e999", "9" * 5000, "0", "99999", "null", "&x;"),
]


def reencoded(rng, text):
    """The same text as another editor would save it."""
    text = text.replace("\r\n", "\n").replace("\n", rng.choice(["\r\n", "\r"]))
    return f"\ufeff{text}".encode(rng.choice(["utf-8", "utf-16-le", "utf-16-be"]))


def respelt(rng, text):
    """A JSON or TOML file with the same meaning: other spacing, comments, key order and case."""
    if not text.lstrip().startswith("{"):
        return reencoded(rng, "# A remark\n\n" + text.replace("format =", "FORMAT\t=", 1) + "\n")
    pairs = [(rng.choice([key, key.title()]), value) for key, value in json.loads(text).items()]
    rng.shuffle(pairs)
    return reencoded(rng, json.dumps(dict(pairs), indent=rng.choice([None, 1, "\t"])))


def mangled_data(rng, data):
    """A copy with one value, key or list somewhere in it changed. So may be an embedded file."""
    if isinstance(data, str) and data.lstrip().startswith(("{", "format")) and rng.random() < 0.9:
        return mangled_values(rng, data)
    if not (isinstance(data, dict | list) and data) or rng.random() < 0.08:
        return (
            rng.choice(ODD_VALUES)
            if type(data) is not int or rng.random() < 0.5
            else data + rng.randint(-9, 9)
        )
    data = data.copy()
    keys = list(data) if isinstance(data, dict) else range(len(data))
    key, chance = rng.choice(keys), rng.random()
    if chance < 0.06:
        del data[key]
    elif chance < 0.1:
        data[key] = data[rng.choice(keys)]
    elif chance < 0.14 and isinstance(data, dict):
        data[rng.choice([key.upper(), key[1:], f"{key} ", "\ud800"])] = (
            data[key] if chance < 0.12 else data.pop(key)
        )
    elif chance < 0.14:
        data.insert(key, data[key])
    else:
        data[key] = mangled_data(rng, data[key])
    return data


def mangled_values(rng, text):
    """Still valid JSON or TOML, as far as those can hold the value."""
    try:
        if text.lstrip().startswith("{"):
            return json.dumps(mangled_data(rng, json.loads(text)))
        return tomlkit.dumps(mangled_data(rng, tomli.loads(text)))
    except (ValueError, TypeError, AttributeError):
        return text


def mangled_text(rng, text):
    words = list(_WORD.finditer(text)) or [re.match("", text)]
    word, lines = rng.choice(words), text.splitlines(keepends=True) or [""]
    line = rng.randrange(len(lines))
    return rng.choice(
        [
            text[: word.start()]
            + rng.choice([*_ODD_TOKENS, "", rng.choice(words)[0]])
            + text[word.end() :],
            text[: word.start()]
            + rng.choice([*_ODD_TOKENS, rng.choice(words)[0]])
            + text[word.end() :],
            text[: word.start()] + f'"{rng.choice(ODD_VALUES)}"' + text[word.end() :],
            text[: rng.randrange(len(text) + 1)],
            "".join(lines[:line] + [lines[line]] * rng.choice([0, 2]) + lines[line + 1 :]),
        ]
    )


def mangled(rng, text):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        is_data = text.lstrip().startswith(("{", "format")) and rng.random() < 0.8
        text = mangled_values(rng, text) if is_data else mangled_text(rng, text)
    return text.encode(errors="surrogatepass")

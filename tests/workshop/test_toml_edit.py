"""Editing TOML in any layout that a person may have given it."""

import re
import tomllib
from contextlib import suppress
from random import Random

import pytest

from veldheer.rules.reading.key_lines import line_of
from veldheer.workshop.toml_edit import rewritten

KEYS = ["pieces", "zones"]
# Each @ becomes a comment of its own.
WRITTEN_VALUES = [
    "1",
    '"# text"',
    "{}",
    "'''\n[a]\n# text\n'''",
    "[@\n]",
    "[1 @\n,2 @\n]",
    "[\n @\n 1, @\n true,\n {a = [ @\n2]}\n @\n]",
    '{ a.b = 1, c = [\n1 @\n], a.d = "#" }',
]
NEW_VALUES = ["1", "'text'", "[]", "[1]", "[1, true, { a = [3] }, 4]", "{}", "{ zones.a = {} }"]


def any_layout(random):
    while True:
        text = ""
        for number in range(random.randint(1, 6)):
            key = random.choice([".", " . "]).join(random.choices(KEYS, k=random.randint(1, 3)))
            value = random.choice(WRITTEN_VALUES)
            lines = [f"[{key}]", f"[[ {key} ]]", f"{key} = {value}", f'{key}."#{number}"={value}']
            text += random.choice(["", " ", "\n", "@\n"]) + random.choice(lines)
            text += random.choice(["\n", " @\n"])
        first, *rest = text.split("@")
        text = first + "".join(f"# note {number};{part}" for number, part in enumerate(rest))
        with suppress(tomllib.TOMLDecodeError):
            return text, tomllib.loads(text)


def places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def change(table, random):
    holder, key = random.choice([*places(table), (table, random.choice(KEYS))])
    value = tomllib.loads(f"v = {random.choice(NEW_VALUES)}")["v"]
    if holder is not table and random.random() < 0.3:
        del holder[key]
    elif holder is not table and isinstance(holder, dict) and random.random() < 0.5:
        holder["new"] = value
    else:
        holder[key] = value


def notes(text):
    return sorted(re.findall(r"# note \d+;", text))


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_loses_a_comment(seed):
    random = Random(seed)
    for _ in range(150):
        text, table = any_layout(random)
        for _ in range(random.randint(1, 3)):
            change(table, random)
        edited = rewritten(text, table)
        assert (tomllib.loads(edited), notes(edited)) == (table, notes(text)), text


def test_the_comments_of_a_table_that_goes_stay_where_it_was():
    text = "[board]\n\n# Above.\n[castling] # Beside.\npartner = 'R' # The rook.\n\n[ending]\n"
    edited = rewritten(text, {"board": {}, "ending": {}})
    assert edited == "[board]\n\n# Above.\n# Beside.\n# The rook.\n\n[ending]\n"


def test_an_escape_sign_in_a_name_costs_no_comment():
    assert rewritten("name.en = 'A' # Mine.\n", {"name": {"en": "\x1b"}}).endswith("# Mine.\n")


def test_lines_are_right_where_the_tables_of_an_array_stand_apart():
    text = "[pieces.K]\n[[ pieces.K.moves ]]\n[pieces.K.name]\n[[pieces.K.moves]]\nleap = [\n1,\n2]"
    paths = [("moves", 0), ("name",), ("moves", 1), ("moves", 1, "leap"), ("moves", 1, "leap", 1)]
    assert [line_of(text, ("pieces", "K", *path)) for path in paths] == [2, 3, 4, 5, 7]

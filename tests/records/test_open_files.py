"""No way of reading an open file loses a game."""

import gc
import gzip
import io
import weakref
from itertools import islice

import pytest

import veldheer
from support.records import record
from veldheer import read_game, read_games

FORMATS = {
    "pgn": lambda name: record(White=name),
    "pgn on one line": lambda name: f'[White "{name}"] 1. e4 * ',
    "kif": lambda name: f"先手:{name}\n1 7六歩(77)\n2 投了\n",
    "csa": lambda name: f"V2.2\nN+{name}\nPI\n+\n+7776FU\n%TORYO\n/\n",
}


class Pipe(io.RawIOBase):
    def __init__(self, data):
        self.readinto = io.BytesIO(data).readinto

    def readable(self):
        return True


class Bare:
    """It has only `read`, and allows no weak reference."""

    __slots__ = ("read",)

    def __init__(self, data):
        self.read = io.BytesIO(data).read


SEEKABLE = {
    "StringIO": io.StringIO,
    "binary": lambda text: io.BytesIO(text.encode()),
    "binary CRLF": lambda text: io.BytesIO(text.replace("\n", "\r\n").encode("utf-8-sig")),
    "text": lambda text: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"),
    "text UTF-16": lambda text: io.TextIOWrapper(io.BytesIO(text.encode("utf-16")), "utf-16"),
}
OPENERS = SEEKABLE | {
    "UTF-16": lambda text: io.BytesIO(text.encode("utf-16")),
    "old Mac": lambda text: io.BytesIO(text.replace("\n", "\r").encode()),
    "compressed": lambda text: io.BytesIO(gzip.compress(text.encode())),
    "gzip text": lambda text: io.TextIOWrapper(
        gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(text.encode()))), "utf-8"
    ),
    "pipe": lambda text: io.BufferedReader(Pipe(text.encode())),
    "text pipe": lambda text: io.TextIOWrapper(io.BufferedReader(Pipe(text.encode())), "utf-8"),
    "bare": lambda text: Bare(text.encode()),
}


def names(count):
    """Long enough for a hundred games to fill more than one chunk."""
    return [f"{number} {'é' * 800}" for number in range(count)]


def white(games):
    return [game.headers["White"] for game in games]


@pytest.mark.slow
@pytest.mark.parametrize("opener", OPENERS)
@pytest.mark.parametrize("form", FORMATS)
def test_calls_and_abandoned_iterators_may_take_turns(form, opener):
    file = OPENERS[opener]("".join(map(FORMATS[form], names(100))))
    lasting = read_games(file)
    games = [read_game(file), next(lasting), *islice(read_games(file), 2), next(lasting)]
    while game := next(read_games(file), None):
        games.append(game)
    assert white(games) == names(100)
    assert (read_game(file), list(lasting)) == (None, [])


@pytest.mark.parametrize("opener", OPENERS)
def test_reading_goes_on_after_a_fault_and_keeps_counting(opener):
    file = OPENERS[opener]((record() + record("1. e5 *")) * 2)
    for place in [(2, 9), (4, 19)]:
        assert read_game(file).headers["White"] == "Jan"
        with pytest.raises(veldheer.RecordError) as caught:
            read_game(file)
        assert (caught.value.game, caught.value.line) == place
    assert read_game(file) is None


@pytest.mark.slow
@pytest.mark.parametrize("opener", SEEKABLE)
@pytest.mark.parametrize("form", ["pgn", "kif", "csa"])
def test_tell_and_seek_lead_back_to_a_game(form, opener):
    file = SEEKABLE[opener]("".join(map(FORMATS[form], names(100))))
    places = [file.tell()]
    while read_game(file):
        places.append(file.tell())
    for number in (98, 0, 0, 1, 57, 56):
        file.seek(places[number])
        assert white([read_game(file), read_game(file)]) == names(100)[number : number + 2]


def test_the_rest_of_a_file_on_disk_is_left_for_others(tmp_path):
    (tmp_path / "a.pgn").write_text(record() + record(White="Els"))
    with (tmp_path / "a.pgn").open() as file:
        read_game(file)
        assert file.read().strip() == record(White="Els").strip()


def test_other_options_are_refused_and_lose_nothing():
    file = io.StringIO(record() + record(White="Els"))
    read_game(file)
    with pytest.raises(veldheer.VeldheerError, match="other options"):
        read_game(file, "nl")
    assert white(read_games(file)) == ["Els"]


def test_an_interrupted_reading_does_not_pass_for_the_end():
    class Interrupted(io.StringIO):
        def read(self, _size):
            raise KeyboardInterrupt

    file = Interrupted()
    with pytest.raises(KeyboardInterrupt):
        read_game(file)
    with pytest.raises(veldheer.RecordError, match="interrupted"):
        read_game(file)


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["text", "compressed"])
def test_a_file_that_was_read_in_part_is_not_kept_alive(opener):
    file = OPENERS[opener](record() * 9)
    read_game(file)
    reference = weakref.ref(file)
    del file
    gc.collect()
    assert reference() is None


def test_a_path_is_refused_because_it_would_give_its_first_game_for_ever():
    with pytest.raises(TypeError, match="read_games"):
        read_game("club.pgn")

"""Encodings, line ends, compression and kinds of stream."""

import bz2
import gzip
import io
import lzma
import random
import sys
import zipfile
from itertools import product

import pytest
from reading import fault, one, read, record, sans, sound

import veldheer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK = 1 << 16
GAME = record("1. e4 {één idee} e5 2. Pf3 ½-½", White="Zoë Müller")
ENCODINGS = {
    "utf-8": str.encode,
    "utf-8-bom": lambda text: text.encode("utf-8-sig"),
    "cp1252": lambda text: text.encode("cp1252"),
    "le-bom": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "be-bom": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "le": lambda text: text.encode("utf-16-le"),
    "be": lambda text: text.encode("utf-16-be"),
}
JOINED = [name for name in ENCODINGS if name not in ("le", "be")]
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "zst": zstd.compress}


class Trickle(io.RawIOBase):
    """As a slow pipe."""

    def __init__(self, data, size):
        self.source, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.source.read(min(size, self.size))


def assert_games(source, count):
    found = [
        (game.headers["White"], sans(game), game.next().comment, game.headers["Result"])
        for game in sound(source)
    ]
    assert found == [("Zoë Müller", "e4 e5 Nf3", "één idee", "1/2-1/2")] * count


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_and_line_end_gives_the_same_games(encoding, end):
    assert_games(ENCODINGS[encoding]((GAME * 2).replace("\n", end)), 2)


@pytest.mark.parametrize("end", ["\x85", "\u2028", "\u2029"])
def test_a_unicode_line_end_also_ends_a_line_comment(end):
    text = record("1. e4 ; best by test\ne5 2. Nf3 *").replace("\n", end)
    assert sans(one(text.encode())) == "e4 e5 Nf3"


@pytest.mark.parametrize(("first", "second"), list(product(ENCODINGS, JOINED)))
def test_joined_files_keep_their_own_encodings(first, second):
    for text in (GAME, GAME + " ", GAME.replace("\n", "\r\n"), GAME.rstrip()):
        names = (first, second, first if first in JOINED else second)
        assert_games(b"".join(ENCODINGS[name](text) for name in names), 3)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("start", ["Ronde 2\r\n\r\n", "1.e4\r\ne5 *\r\n", "{Zoë} 1. e4 e5 *\r\n"])
def test_a_joined_file_after_utf_16_need_not_start_with_a_tag(start, encoding):
    games, errors, notes = read(GAME.encode("utf-16") + (start + GAME).encode(encoding))
    assert errors == []
    assert len(games) == (2 if "Ronde" in start else 3)
    assert all("Ronde 2" in str(note) for note in notes)


@pytest.mark.parametrize(("first", "second"), list(product(JOINED, JOINED)))
def test_a_join_may_lie_anywhere_near_the_end_of_a_chunk(first, second):
    width = 2 if first in ("le-bom", "be-bom") else 1
    for shift in range(-70, 600, 29):
        padding = " " * ((CHUNK + shift - len(ENCODINGS[first](GAME))) // width)
        assert_games(ENCODINGS[first](padding + GAME) + ENCODINGS[second](GAME), 2)


@pytest.mark.parametrize("size", [1, 2, 3, 7, 65])
@pytest.mark.parametrize("encoding", JOINED)
def test_a_stream_may_give_a_few_bytes_at_a_time(encoding, size):
    text = GAME.replace("\n", "\r\n")
    assert_games(Trickle(b"".join(ENCODINGS[e](text) for e in (encoding, *JOINED)), size), 6)


@pytest.mark.parametrize("packer", PACKERS)
def test_a_compressed_stream_may_give_a_few_bytes_at_a_time(packer):
    assert_games(Trickle(PACKERS[packer](GAME.encode()), 3), 1)


@pytest.mark.parametrize("text", ["€5 “Šaric”", "„groß“", "CAFÉ…", "«\xa0été\xa0»"])
def test_windows_1252_punctuation_survives(text):
    game = one(record(White=text, Black="Zoë").encode("cp1252"))
    assert game.headers["White"] == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_other_scripts_survive(encoding):
    name = "Карпов 丁立人 Đorđević 😀"
    assert one(record(White=name).encode(encoding)).headers["White"] == name


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["1. e4 e5", "1.e4\r\ne5", "\r\n1. e4 e5\r\n\x1a"])
def test_a_very_short_file_is_read(text, encoding):
    assert sans(one(ENCODINGS[encoding](text))) == "e4 e5"


@pytest.mark.parametrize("data", [b"", b"\n \n", b"\xef\xbb\xbf", b"\xff\xfe", gzip.compress(b"")])
def test_an_empty_file_has_no_games(data):
    assert sound(data) == []


@pytest.mark.parametrize("packer", PACKERS)
def test_compressed_files_are_read_alone_and_joined(packer, tmp_path):
    path = tmp_path / f"club.pgn.{packer}"
    path.write_bytes(PACKERS[packer](GAME.encode()) + PACKERS[packer](GAME.encode("utf-16")))
    assert_games(path, 2)
    with path.open("rb") as stream:
        assert_games(stream, 2)


@pytest.mark.parametrize("packer", PACKERS)
def test_a_truncated_file_is_reported_and_gives_no_half_game(packer):
    whole = PACKERS[packer](GAME.encode() * 20)
    for cut in range(11, len(whole), 7):
        games, errors, _ = read(whole + whole[:cut])
        assert len(games) >= 20
        assert {sans(game) for game in games} == {"e4 e5 Nf3"}
        assert "cut short" in str(errors[-1])


@pytest.mark.parametrize("options", [{"mode": "rb"}, {"encoding": "utf-8"}])
def test_an_open_file_is_read_and_left_open(options, tmp_path):
    (tmp_path / "a.pgn").write_bytes(GAME.encode("utf-8-sig") * 2)
    with (tmp_path / "a.pgn").open(**options) as stream:
        assert_games(stream, 2)
        assert not stream.closed


def test_files_opened_by_other_modules_are_read():
    assert_games(io.StringIO(GAME), 1)
    with gzip.open(io.BytesIO(gzip.compress(GAME.encode())), "rt", encoding="utf-8") as stream:
        assert_games(stream, 1)


def test_a_text_file_opened_in_the_wrong_encoding_says_so():
    stream = io.TextIOWrapper(io.BytesIO(GAME.encode("cp1252")), encoding="utf-8")
    assert "encoding" in str(fault(stream))


def test_a_string_is_always_a_path():
    with pytest.raises(veldheer.VeldheerError, match="no such file"):
        list(veldheer.read_games("1. e4 e5 *"))


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.pgn"), GAME)
    return data.getvalue()


BINARY = {
    "png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "pdf": b"%PDF-1.7\n1 0 obj\n",
    "rtf": b"{\\rtf1\\ansi 1. e4 e5}",
    "zip": zipped(),
    "xz": lzma.compress(GAME.encode()),
    "zeros": bytes(5000),
    "doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "noise": random.Random(1).randbytes(5000),
    "packed noise": gzip.compress(random.Random(2).randbytes(5000)),
}


@pytest.mark.parametrize("kind", BINARY)
def test_binary_input_is_refused(kind):
    assert "not a text file" in str(fault(BINARY[kind]))


def test_binary_input_is_refused_without_reading_it_all():
    stream = io.BytesIO(random.Random(3).randbytes(2_000_000))
    fault(stream)
    assert stream.tell() < 4 * CHUNK

"""Encodings, line ends, compression and kinds of stream."""

import bz2
import gzip
import io
import lzma
import random
import subprocess
import sys
import zipfile
from itertools import product

import pytest

import veldheer
from support.records import assumed, fault, one, read, record, sans, sound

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
BYTES = ["utf-8", "utf-8-bom", "cp1252"]
UTF16 = ["le-bom", "be-bom", "le", "be"]
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "zst": zstd.compress}


class Trickle(io.RawIOBase):
    """As a slow pipe."""

    def __init__(self, data, size):
        self.source, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.source.read(min(size, self.size))


def assert_games(source, count, encodings=()):
    found = [
        (game.headers["White"], sans(game), game.next().comment, game.headers["Result"])
        for game in (assumed if "cp1252" in encodings else sound)(source)
    ]
    assert found == [("Zoë Müller", "e4 e5 Nf3", "één idee", "1/2-1/2")] * count


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_and_line_end_gives_the_same_games(encoding, end):
    assert_games(ENCODINGS[encoding]((GAME * 2).replace("\n", end)), 2, [encoding])


@pytest.mark.parametrize("end", ["\x85", "\u2028", "\u2029"])
def test_a_unicode_line_end_also_ends_a_line_comment(end):
    text = record("1. e4 ; best by test\ne5 2. Nf3 *").replace("\n", end)
    assert sans(one(text.encode())) == "e4 e5 Nf3"


@pytest.mark.parametrize(
    ("first", "second"), [*product(BYTES, BYTES), ("le-bom", "le-bom"), ("be-bom", "be-bom")]
)
def test_joined_files_keep_their_own_encodings(first, second):
    names, tight = (first, second, first), GAME.replace("\n\n", "\n")
    for text in (GAME, GAME + " ", GAME.replace("\n", "\r\n"), GAME.rstrip(), tight):
        assert_games(b"".join(ENCODINGS[name](text) for name in names), 3, names)


def test_joined_files_need_no_tags():
    data = "1. e4 {Zoë} *\n".encode() + "1. d4 {Renée} *\n".encode("cp1252")
    assert [game.next().comment for game in assumed(data)] == ["Zoë", "Renée"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"), [*product(BYTES, UTF16), *product(UTF16, BYTES), ("le-bom", "be-bom")]
)
@pytest.mark.parametrize("count", [1, 1000])
def test_a_file_that_is_utf_16_in_part_is_refused_there(first, second, count):
    games, (error,), _ = read(ENCODINGS[first](GAME * count) + ENCODINGS[second](GAME))
    assert "switches between UTF-16 and another encoding" in str(error)
    assert {(game.headers["White"], sans(game)) for game in games} <= {("Zoë Müller", "e4 e5 Nf3")}
    if count > 1:
        assert (len(games), error.line) == (count, 5 * count + 1)


@pytest.mark.slow
@pytest.mark.parametrize(("first", "second"), list(product(BYTES, BYTES)))
def test_a_join_may_lie_anywhere_near_the_end_of_a_chunk(first, second):
    for shift in range(-70, 600, 29):
        padding = " " * (CHUNK + shift - len(ENCODINGS[first](GAME)))
        data = ENCODINGS[first](padding + GAME) + ENCODINGS[second](GAME)
        assert_games(data, 2, (first, second))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 65])
@pytest.mark.parametrize("names", [BYTES * 2, ["le-bom"] * 6, ["be"] * 6])
def test_a_stream_may_give_a_few_bytes_at_a_time(names, size):
    text = GAME.replace("\n", "\r\n")
    assert_games(Trickle(b"".join(ENCODINGS[name](text) for name in names), size), 6, names)


def test_a_line_longer_than_a_chunk_is_not_cut_within_a_sign():
    comment = " ".join(["één"] * 60_000)
    assert one(record(f"1. e4 {{{comment}}} *").encode()).next().comment == comment


def test_the_notice_comes_once_for_a_long_file_and_shows_what_was_assumed():
    data = record().encode() * 5000 + record(White="Соколова").encode("cp1251") * 5000
    games, _, (notice,) = read(data)
    assert len(games) == 10_000
    assert '[White "Ñîêîëîâà"]' in str(notice)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Соколова", "cp1251"), ("Ťažký Łoś", "windows-1250"), ("Zoë", "cp1252"), ("山田", "cp932")],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_named_encoding_is_used_without_a_notice(name, encoding, pack):
    data = pack(record(White=name).encode(encoding))
    assert one(data, encoding=encoding).headers["White"] == name


@pytest.mark.parametrize("actual", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_counts_before_a_named_encoding(actual):
    assert one(GAME.encode(actual), encoding="cp1251").headers["White"] == "Zoë Müller"


def test_a_named_encoding_that_does_not_fit_is_refused_at_its_line():
    games, (error,), _ = read((record() + GAME).encode("cp1252"), encoding="utf-8")
    assert (len(games), error.line) == (1, 7)
    assert "not text in the encoding utf-8" in str(error)


@pytest.mark.parametrize("name", ["cp125l", "", "base64", "a\0"])
def test_an_unknown_encoding_is_refused_at_once(name):
    with pytest.raises(veldheer.VeldheerError, match="is not known"):
        veldheer.read_games("absent.pgn", encoding=name)


def test_an_encoding_cannot_be_named_for_a_file_that_is_open_as_text():
    with pytest.raises(veldheer.VeldheerError, match='"rb"'):
        veldheer.read_games(io.StringIO(GAME), encoding="cp1251")


def test_chardet_is_not_loaded_for_ascii_or_for_a_built_in_game():
    script = (
        "import io, sys, veldheer; [veldheer.Board(game=game) for game in veldheer.games()];"
        "veldheer.read_game(io.BytesIO(b'1. e4')); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("packer", PACKERS)
def test_a_compressed_stream_may_give_a_few_bytes_at_a_time(packer):
    assert_games(Trickle(PACKERS[packer](GAME.encode()), 3), 1)


@pytest.mark.parametrize("text", ["€5 “Šaric”", "„groß“", "CAFÉ…", "«\xa0été\xa0»", "Muñoz", "½-½"])
def test_windows_1252_punctuation_survives(text):
    (game,) = assumed(record(White=text, Black="Zoë").encode("cp1252"))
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
    path.write_bytes(PACKERS[packer](GAME.encode()) + PACKERS[packer](GAME.encode("utf-8-sig")))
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
    "utf-32": GAME.encode("utf-32"),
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

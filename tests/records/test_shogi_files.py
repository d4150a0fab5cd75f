"""KIF and CSA as files: recognition, encodings, limits, the commands and real records."""

import bz2
import gzip
import io
import os
import random
import re
import subprocess
import sys
import tracemalloc

import pytest

import veldheer
from support.records import fault, one, read, record, sans, sound, tree
from support.shogi_records import CSA_MOVES, KIF_MOVES, USI_MOVES, csa, kif, numbered, usis
from veldheer.records import limits

cshogi = pytest.importorskip("cshogi")
CSA, KI2, KIF = (pytest.importorskip(f"cshogi.{name}") for name in ("CSA", "KI2", "KIF"))

# In Shift-JIS, the first two signs end in a backslash and the third is Windows's own.
NAME = "表ソ髙"
KIF_GAME = kif(*KIF_MOVES, "投了", head=f"先手:{NAME}\n")
CSA_GAME = csa(*CSA_MOVES, "%TORYO", head=f"V2.2\nN+{NAME}\nPI\n+\n")
both = pytest.mark.parametrize("text", [KIF_GAME, CSA_GAME], ids=["kif", "csa"])
PUBLIC_LENGTHS = {
    "20081220kyoochi.kif": 142,
    "jt201409130101.kif": 107,
    "kiou201403160101.kif": 85,
    "meijinsen_20180508_M7_10034.kif": 52,
    "shogidb2.kifu": 110,
}


@both
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "cp932"),
        ("", "utf-8"),
        *(("\ufeff", name) for name in ("utf-8", "utf-16le", "utf-16be")),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(text, mark, encoding, line_end):
    game = one((mark + text).replace("\n", line_end).encode(encoding))
    assert (game.headers["White"], usis(game)) == (NAME, USI_MOVES)


@pytest.mark.parametrize("first", ["#KIF version=2.0 encoding=UTF-8", "# 棋譜", "対局ID:7", ""])
def test_what_a_kif_file_may_start_with(first):
    assert usis(one(f"{first}\n{numbered(*KIF_MOVES)}".encode("cp932"))) == USI_MOVES


@pytest.mark.slow
@both
@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress])
def test_a_long_file_joined_from_several_encodings(text, compress):
    data = (text.encode("cp932") + b"\x1a" + text.encode("utf-8-sig")) * 400
    games = sound(compress(data))
    assert [game.headers["White"] for game in games] == [NAME] * 800


@both
@pytest.mark.parametrize("name", ["山田", "森", "渡辺明", "あい"])
@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
def test_a_short_name_is_enough_to_tell_the_encoding(text, name, encoding):
    assert one(text.replace(NAME, name).encode(encoding)).headers["White"] == name


@both
def test_euc_jp_may_be_joined_to_utf_8(text):
    text = text.replace(NAME, "山田")
    games = sound((text.encode("euc-jp") + text.encode()) * 2)
    assert [game.headers["White"] for game in games] == ["山田"] * 4


def test_signs_of_another_encoding_give_a_warning():
    (game,), _, (warning,) = read(csa(head="V2\nN+René\nPI\n+\n").encode("cp1252"))
    assert (game.headers["White"], warning.line) == ("Ren\ufffd", 2)


@both
def test_a_game_that_is_cut_off_by_damage_is_not_handed_over(text):
    games, (error,), _ = read(gzip.compress((text * 2).encode())[:-8])
    assert (len(games), error.game) == (1, None)
    assert "damaged or cut short" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        record("1. e4 {\nV2.2\n先手:x\n} e5 *"),
        "{\nN+\n}\n1. e4 e5 *",
        "N-Holland, ronde 2\n\n" + record(),
        "1. e4 e5 {\nPI\n}",
    ],
)
def test_pgn_is_not_taken_for_another_format(text):
    assert list(map(sans, read(text.encode()).games)) == ["e4 e5"]


def test_comments_alone_are_no_game():
    assert "there is text, but no game" in str(fault("#KIF version=2.0\n"))


SHUFFLE = ("5八玉(59)", "5二玉(51)", "5九玉(58)", "5一玉(52)")


def nested(depth):
    """Each variation replaces the second move of the one before."""
    variations = (
        f"変化:{first}手\n" + numbered(*(SHUFFLE * 2)[(first - 1) % 4 :][:2], first=first)
        for first in range(1, depth + 1)
    )
    return kif(SHUFFLE[0], tail="".join(variations))


BEYOND = {
    "nesting": (lambda: nested(limits.MAX_NESTING + 1), limits.MAX_NESTING),
    "comment": (lambda: kif("投了", tail=f"*{'x' * 999}\n" * 1002), limits.MAX_TEXT),
    "line": (lambda: kif("投了", tail=f"#{'x' * 2 * limits.MAX_TEXT}\n"), limits.MAX_TEXT),
    "tags": (lambda: kif("投了", head="棋戦:x\n" * (limits.MAX_TAGS + 1)), limits.MAX_TAGS),
    "turns": (lambda: kif(tail="パス" * (limits.MAX_TURNS + 1) + "\n"), limits.MAX_TURNS),
    "size": (lambda: kif("投了", tail=f"#{'x' * 900_000}\n" * 9), limits.MAX_GAME_SIZE),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", BEYOND)
def test_a_game_beyond_a_limit_names_it_and_costs_no_other(kind):
    make, limit = BEYOND[kind]
    games, (error,), _ = read(KIF_GAME + make() + KIF_GAME)
    assert (list(map(usis, games)), error.game) == ([USI_MOVES] * 2, 2)
    assert str(limit) in str(error)


def test_the_deepest_variations_are_read_and_written():
    game = one(nested(limits.MAX_NESTING))
    assert tree(one(str(game))) == tree(game)


class Endless(io.RawIOBase):
    def __init__(self, first):
        self._first = first

    def readinto(self, buffer):
        data, self._first = self._first or b"x" * len(buffer), b""
        buffer[: len(data)] = data
        return len(data)


@both
def test_an_endless_line_ends_the_reading_in_bounded_memory(text):
    one(text)
    tracemalloc.start()
    try:
        games, errors, _ = read(Endless(text.encode()))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (games, [error.game for error in errors]) == ([], [1, None])
    assert peak < 40_000_000


def run(*arguments, data=b""):
    environment = os.environ | {"LANGUAGE": "en"}
    done = subprocess.run(
        [sys.executable, *arguments], input=data, capture_output=True, env=environment
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.slow
def test_convert_writes_pgn_from_a_file_and_from_standard_input(tmp_path):
    (tmp_path / "game").write_bytes(CSA_GAME.encode("cp932"))
    piped = gzip.compress(KIF_GAME.encode("cp932"))
    status, out, err = run("-m", "veldheer", "convert", tmp_path / "game", "-", data=piped)
    assert (status, err) == (0, "")
    assert [(game.headers["White"], usis(game)) for game in sound(out)] == [(NAME, USI_MOVES)] * 2


def test_check_counts_games_and_places_faults():
    data = (KIF_GAME + kif("7五歩(77)")).encode("cp932")
    status, out, err = run("-m", "veldheer", "check", "-", data=data)
    assert (status, out) == (1, "Games: 2. Faulty: 1. Warnings: 0.\n")
    assert err.startswith("<stdin>, game 2, line 11: 7五歩(77) is illegal: ")


def test_reading_pgn_does_not_load_these_readers():
    script = "import sys, veldheer; next(veldheer.parse_games('1. e4')); print(*sys.modules)"
    modules = run("-c", script)[1].split()
    assert "veldheer.records.reader" in modules
    assert "veldheer.records.shogi" not in modules


def assert_same_game(game, sfen, moves):
    ours, theirs = game.board(), cshogi.Board(sfen)
    for node, move in zip(game.mainline(), moves, strict=True):
        assert ours.usi(node.move) == cshogi.move_to_usi(move)
        ours.push(node.move)
        theirs.push(move)
        assert ours.sfen().split()[:3] == theirs.sfen().split()[:3]
    again = one(str(game))
    assert tree(again) == tree(game)
    assert dict(again.headers).items() >= dict(game.headers).items()


@pytest.mark.parametrize("name", PUBLIC_LENGTHS)
def test_a_real_kif_file_agrees_with_cshogi(public, name):
    path = public / "shogi" / name
    text = path.read_text(encoding="utf-8" if name.endswith("u") else "cp932")
    # cshogi needs the space after this word.
    game, theirs = one(path), KIF.Parser.parse_str(re.sub("同\u3000?", "同\u3000", text))
    assert len(game.mainline()) == PUBLIC_LENGTHS[name]
    assert_same_game(game, theirs.sfen, theirs.moves)


@pytest.mark.parametrize(("name", "result"), [("2005_GPS_K-SHOGI.csa", "1-0"), ("v2.csa", "0-1")])
def test_a_real_csa_file_agrees_with_cshogi(public, name, result):
    path = public / "shogi" / name
    game, (theirs,) = one(path), CSA.Parser.parse_file(str(path))
    assert [game.headers[tag] for tag in ("White", "Black", "Result")] == [*theirs.names, result]
    assert_same_game(game, theirs.sfen, theirs.moves)


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_that_cshogi_writes_reads_back_in_each_format(seed):
    chance, board = random.Random(seed), cshogi.Board()
    moves, kif_moves, ki2_moves, csa_moves = [], [], [], []
    while len(moves) < 300 and (legal := sorted(board.legal_moves)):
        move = chance.choice(legal)
        kif_moves.append(KIF.move_to_kif(move, moves[-1] if moves else None))
        ki2_moves.append(KI2.move_to_ki2(move, board))
        csa_moves.append("+-"[board.turn] + cshogi.move_to_csa(move))
        moves.append(move)
        board.push(move)
    for text in (kif(*kif_moves), " ".join(ki2_moves), csa(*csa_moves)):
        (game,) = veldheer.parse_games(text)
        assert_same_game(game, cshogi.STARTING_SFEN, moves)

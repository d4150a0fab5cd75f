"""The command line, run as a user runs it."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import veldheer
from support.forking import run_command
from support.paths import TESTS
from support.shipped import COLLECTION, FEATURED, FIRST_EIGHT
from veldheer.render.terminal.board import TerminalBoard, View

pytestmark = pytest.mark.slow

FRIEND = ("--black", "human")
HEXAGON = next((TESTS / "games").glob("hex*.toml"))


def run(*arguments, typed=(), status=0, **variables):
    environment = os.environ | {"LANGUAGE": "en", "COLUMNS": "200"} | variables
    environment.pop("FORCE_COLOR", None)
    done = run_command(arguments, environment, "".join(f"{line}\n" for line in typed).encode())
    done.stdout, done.stderr = (
        output.decode().replace(os.linesep, "\n") for output in (done.stdout, done.stderr)
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def play(game, *typed, fen=None, options=FRIEND):
    return run("play", game, *options, *(("--fen", fen) if fen else ()), typed=typed).stdout


def fen_at_the_end(output):
    return re.search(r'--fen "(.*)"', output)[1]


@pytest.mark.parametrize(
    "game", [*FIRST_EIGHT, "atomic", "paradise", HEXAGON], ids=lambda game: Path(game).stem
)
def test_the_computer_plays_a_game_to_its_end(game):
    output = play(game, options=("--white", "computer", "--black", "computer", "--time", 0.004))
    assert re.fullmatch(r"((1-0|0-1) \w+ wins|1/2-1/2 Draw): .+\.", output.splitlines()[-1])
    assert "\x1b" not in output


def test_resigning_to_a_bare_king_is_a_draw():
    output = play("chess", "resign", fen="4k3/8/8/8/8/8/8/3QK3 w - - 0 1")
    assert output.endswith("1/2-1/2 Draw: White resigns, but the opponent cannot win.\n")


def test_drops_are_typed_beside_castling_and_en_passant():
    typed = ["@e5", "d5", "exd6", "p@a3", "O-O", "Rxb1", "n@f6"]
    output = play("crazyhouse", *typed, fen="1r2k3/3p4/8/8/8/8/8/1Q~2K2R[NPp] w K - 0 1")
    assert fen_at_the_end(output) == "4k3/8/3P1N2/8/8/p7/8/1r3RK1[Pp] b - - 1 4"


def test_drops_and_promotions_are_typed_in_any_usual_way():
    typed = ["e5", "p*e5", "N@b5", "c6c7+", "P@h4", "g6g7", "e9f9", "a8a9", "Ph3+", "+pc8", "win"]
    output = play("shogi", *typed, "board", fen="4k4/P8/9/2P3S2/9/9/9/9/4K4 b G2Pnp 1")
    assert "To drop a piece from your hand, type P@e5." in output
    assert '"e5" cannot be read' in output
    assert "your king must stand on one of the 3 far rows" in output
    assert "Captured" not in output
    assert "SFEN: +P4k3/2+P6/6S2/9/1n2P4/9/7+p1/9/4K4 w GP 10" in output


@pytest.mark.parametrize("options", [FRIEND, ("--white", "computer", "--level", 1)])
def test_the_win_is_declared(options):
    fen = "G8/4K4/PPPPPPPPP/9/9/9/9/9/4k4[RRBB] w - - 0 1"
    output = play("shogi", "win", fen=fen, options=options)
    assert ('type "win" to declare the win' in output) == (options == FRIEND)
    assert output.endswith(
        "1. win\n1-0 Sente wins: the king got through, and the win was declared.\n"
    )


def test_without_a_game_it_asks_which_game_and_against_whom():
    output = run("play", typed=["99", "lines", "3", "e2e3", "resign"]).stdout
    assert "Type a number from 1 to" in output
    assert "Johan Framhout" in output
    assert "reconstruction" in output
    assert output.endswith("1-0 White wins: Black resigns.\n")


@pytest.mark.parametrize(
    "answers",
    [(len(FEATURED) + 1, "gardner"), (len(FEATURED) + 1, COLLECTION.index("gardner") + 1)],
)
def test_the_menu_has_the_collection_under_more_games(answers):
    output = run("play", typed=[*answers, "3"]).stdout
    _, featured, collection = output.split("Which game?")
    assert f"{len(FEATURED) + 1}  More games" in featured
    assert "Gardner" not in featured
    assert f"{len(COLLECTION)}  Yari" in collection
    assert fen_at_the_end(output) == veldheer.Board(game="gardner").fen()


@pytest.mark.parametrize(
    ("language", "chess", "more"),
    [("en", "Chess", "More games"), ("nl", "Schaken", "Meer spellen")],
)
def test_games_lists_the_featured_games_and_then_the_collection(language, chess, more):
    parts = run("games", LANGUAGE=language).stdout.split(f"\n\n{more}:\n")
    featured, others = (dict(line.split(maxsplit=1) for line in p.splitlines()) for p in parts)
    assert (list(featured), list(others)) == (FEATURED, COLLECTION)
    assert featured["chess"] == chess


def test_an_old_revision_is_played_and_checked():
    assert fen_at_the_end(play("smess8@1")).startswith("sjjskjjs/")
    assert run("check", "smess8@1").stdout == "Definitions: 1. Errors: 0. Warnings: 0.\n"
    refused = run("check", "smess8@3", status=1)
    assert "smess8 has revisions up to 2 here" in refused.stdout + refused.stderr


def test_the_menu_asks_for_a_level_unless_one_is_given():
    asked = run("play", "--seed", 1, typed=["chess", "2", "11", "2"]).stdout
    assert "Which level?" in asked
    assert "Type a number from 1 to 10." in asked
    given = run("play", "--seed", 1, "--level", 2, typed=["chess", "2"]).stdout
    assert "Which level?" not in given
    assert fen_at_the_end(given) == fen_at_the_end(asked)


def test_a_low_level_needs_no_time_limit_and_its_game_follows_the_seed():
    options = ("--white", "computer", "--black", "computer", "--level", 1, "--time", 3600)
    nearly_drawn = "4k1n1/8/8/8/8/8/8/1N2K1N1 w - - 90 60"
    games = [play("chess", fen=nearly_drawn, options=(*options, "--seed", n)) for n in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_ctrl_c_stops_the_computers_thinking():
    command = [sys.executable, "-u", "-m", "veldheer", "--language", "en", "play", "chess"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*command, "--time", "3600"], encoding="utf-8", **pipes) as process:
        print("e4", file=process.stdin, flush=True)
        next(line for line in process.stdout if "White plays e4" in line)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(60) == 0
        finally:
            process.kill()
        assert "The game is not finished" in process.stdout.read()


def test_two_friends_play_in_either_notation():
    output = play("chess", "f3", "e7e5", "pg4", "g4", "Dh4")
    assert "1. f3 e5 2. g4 Qh4#" in output
    assert output.endswith("0-1 Black wins: checkmate.\n")


def test_a_dutch_system_gets_dutch_words_and_letters():
    typed = ["Pf3", "Nc6", "Pe4", "remise", "ja"]
    output = run("play", "chess", *FRIEND, typed=typed, LANGUAGE="nl_NL").stdout
    assert "1. Pf3 Pc6" in output
    assert '"Pe4" mag niet: je hebt geen paard om naar e4 te spelen.' in output
    assert output.endswith("1/2-1/2 Remise: samen afgesproken.\n")


def test_a_promotion_without_its_piece_is_asked_for():
    output = play("chess", "a8", "undo", "A7A8", "n", fen="8/P6p/8/8/8/8/8/K6k w - - 0 1")
    assert output.count("Promote to Q queen, R rook, B bishop or N knight") == 2
    assert "the move is not played" in output
    assert fen_at_the_end(output) == "N7/7p/8/8/8/8/8/K6k b - - 0 1"


@pytest.mark.parametrize(
    ("typed", "played"), [("a8=q", "a8=Q+"), ("a8q", "a8=Q+"), ("o-o", "O-O"), ("h1 h2", "Rh2")]
)
def test_moves_may_be_typed_loosely(typed, played):
    assert f"White plays {played}\n" in play("chess", typed, fen="4k3/P7/8/8/8/8/8/4K2R w K - 0 1")


def test_a_refusal_is_about_the_move_that_was_meant():
    assert "de pion op e2 staat in de weg" in play("chess", "Bc4", options=("--language", "nl"))
    assert "plays" not in play("chess", "Pf3")
    assert "plays" not in play("chess", "Bxc3", fen="4k3/8/8/8/8/2p5/1P6/4K3 w - - 0 1")
    output = play("diamonds", "b2b3", "b3", "left")
    assert "say which: b3=1, b3=2, b3=6 or b3=7" in output
    assert "write a cell and its new facing" in output


def test_release_and_rotation_are_prompted_for():
    fen = (
        "1l(0)x(2)l(0)1X(0)/3t(0)s(5)1/D(0)s(5)4/"
        "1r(2)4/1S(7)3S(3)/2L(5)T(0)L(3)1[RTXdtx] w - - 0 17"
    )
    output = play("diamonds", "a4c4", "", "6", "c4=6", fen=fen)
    assert "Release the piece that you jumped: b4=4 ↓ or b4=6 ←." in output
    assert "17. White plays Dc4,b4=6,c4=6" in output


def test_enter_declines_the_rest_of_a_turn():
    assert "1. Sb3 Sb4,b4=5" in play("diamonds", "b2b3", "", "b5b4,b4=5")


def test_putting_back_is_offered():
    fen = (
        "x(0)1d(2)l(6)2/1S(0)1l(2)s(5)1/2s(2)3/"
        "4S(1)1/L(5)4T(0)/X(6)R(2)1t(0)L(0)x(6)[DTXrt] w - - 0 16"
    )
    output = play("diamonds", "b5b6", "X@d2=4", "a2=6", fen=fen)
    assert "You may put X, D or T back" in output
    assert "16. White plays Sb6,X@d2=4,a2=6" in output


def test_giving_back_and_the_corner_are_prompted_for():
    fen = "1dc2kdBe/B2a1b2b/4a4/1a1bAb3/b4BD2/B1eBB3B/D2EKA2E[AACCabbc] w g - 8 35"
    output = play("lines", "a2c2", "a", "f4f5", "a7", "f4f5", fen=fen)
    assert "Give a captured piece back: A, B, C or E." in output
    assert "must first be placed on a7" in output
    assert fen_at_the_end(output).startswith("adc2kdBe/B2a1b2b/4ab3/")


def test_a_line_with_a_faulty_step_plays_none_of_its_steps():
    output = play("diamonds", "b2b3,c2=2")
    assert "looks the same after any rotation" in output
    assert fen_at_the_end(output) == veldheer.Board(game="diamonds").fen()


def test_undo_takes_back_the_computers_reply_too():
    output = play("chess", "undo", "e4", "undo", options=("--time", 0.01))
    assert "There is nothing to take back." in output
    assert "Black plays" in output
    assert fen_at_the_end(output) == veldheer.Board().fen()


def test_undo_in_mid_turn_takes_back_only_that_turn():
    assert "\n1. Sb3\n" in play("diamonds", "b2b3,end", "b5b4", "undo")


def test_a_hint_names_the_mate():
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    assert "Hint: Ra8#" in play("chess", "hint", fen=fen, options=("--time", 0.2))


def test_the_computer_declines_a_draw_at_the_start():
    assert "Black declines the draw." in play("chess", "draw", options=("--time", 0.02))


def test_the_third_repetition_ends_the_game_unless_it_is_a_tournament():
    moves = ["Nf3", "Nf6", "Ng1", "Ng8"] * 2
    ending = "1/2-1/2 Draw: the same position three times.\n"
    tournament = (*FRIEND, "--tournament")
    assert play("chess", *moves).endswith(ending)
    assert "not finished" in play("chess", *moves, options=tournament)
    assert play("chess", *moves, "draw", options=tournament).endswith(ending)


def test_chess960_starts_by_number_or_at_random():
    assert fen_at_the_end(play("chess960", options=("--start", 0))).startswith("bbqnnrkr/")
    assert len({fen_at_the_end(play("chess960", options=("--seed", n))) for n in (1, 2)}) == 2


def test_perft_prints_the_count_alone_on_the_last_line():
    assert run("perft", "diamonds", 2).stdout == "14400\n"
    divided = run("perft", "chess", 2, "--divide").stdout.splitlines()
    assert ("e2e4: 20" in divided, len(divided), divided[-1]) == (True, 21, "400")


def test_a_dropped_castling_right_is_a_warning_on_standard_error():
    done = run("perft", "chess", 1, "--fen", "4k3/8/8/8/8/8/8/4K3 w K - 0 1")
    assert done.stdout == "5\n"
    assert "castling right K is dropped" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["perft", "draughts", 1], 1, "there is no game"),
        (["perft", "missing.toml", 1], 1, "missing.toml: there is no such file"),
        (["perft", "chess", 1, "--fen", "8/8 w - -"], 1, "8 ranks"),
        (["play", "chess960", "--start", 960], 1, "0 to 959"),
        (["perft", "chess", "deep"], 2, "depth"),
        (["play", "chess", "--time", "nan"], 2, "--time"),
        (["play", "chess", "--level", 11], 2, "--level"),
        (["uci", "draughts"], 1, "there is no game"),
    ],
)
def test_faulty_input_and_wrong_usage_have_their_own_status(arguments, status, cause):
    done = run(*arguments, status=status)
    assert cause in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("game", "signs"),
    [("smess8", "↖ ↑ ↗"), ("counters", "elephant"), ("diamonds", "↞ D ↠"), ("lines", "o───o")],
)
def test_the_picture_shows_what_is_printed_on_the_board(game, signs):
    assert signs in TerminalBoard(veldheer.Board(game=game), View(is_coloured=False)).draw().plain


def test_a_flipped_board_turns_its_arrows_too():
    board = veldheer.Board(game="counters")
    lines = TerminalBoard(board, View(white_below=False)).draw().plain.splitlines()
    third_rank = next(index for index, line in enumerate(lines) if line.startswith(" 3"))
    assert "arrow ↓" in lines[third_rank - 1]
    assert lines[-1].split() == list("fedcba")


@pytest.mark.parametrize("game", FEATURED)
def test_every_board_fits_a_terminal_of_80_by_24(game):
    picture = TerminalBoard(veldheer.Board(game=game), View(columns=80, rows=20)).draw()
    lines = picture.plain.splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 80
    assert any(" on " in f" {span.style}" for span in picture.spans)

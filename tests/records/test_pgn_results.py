"""Results as arbiters and players write them."""

import pytest

from support.records import fault, one, read, record, sans, sound

OPENING = "1. Nf3 d5 2. g3 c5 3. Bg2 Nc6"
PLAYED = "Nf3 d5 g3 c5 Bg2 Nc6"


@pytest.mark.parametrize(
    ("moves", "tag", "played", "comment"),
    [
        (f"{OPENING} 0-0", "0-0", PLAYED, "0-0"),
        (f"{OPENING}\n0 - 0 {{both left}}", "0-0", PLAYED, "0 - 0 both left"),
        (f"{OPENING} 0-0", "*", PLAYED, "0-0"),
        (f"{OPENING} 4. 0-0 0-0", "0-0", f"{PLAYED} O-O", "0-0"),
        (f"{OPENING} 4. 0-0", "0-0", f"{PLAYED} O-O", "0-0"),
        (f"{OPENING} 0-0 *", "0-0", PLAYED, "0-0"),
        (f"{OPENING} *", "0-0", PLAYED, "0-0"),
        (f"{OPENING} --", "--", PLAYED, "--"),
        ("0-0", "0-0", "", "0-0"),
        ("0-0", "*", "", "0-0"),
        *[
            (f"{OPENING} {score}", tag, PLAYED, score)
            for score in ("1/2-0", "0-1/2", "½-0", "0 - ½", "0.5-0", "0-0.5", "0:0", "0F-0F", "-/-")
            for tag in (score, "*")
        ],
    ],
)
def test_a_score_that_pgn_lacks_is_no_move_and_is_kept(moves, tag, played, comment):
    (game, following), errors, (warning,) = read(record(moves, Result=tag) + record())
    assert (sans(game), game.headers["Result"], game.end().comment) == (played, "*", comment)
    assert "PGN has no result" in str(warning)
    assert (errors, sans(following)) == ([], "e4 e5")


@pytest.mark.parametrize(
    "moves", [f"{OPENING} 4. 0-0", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. d3 0-0", f"{PLAYED} 0-0"]
)
def test_a_game_may_still_end_in_castling_with_zeros(moves):
    assert one(record(moves)).end().san() == "O-O"


@pytest.mark.parametrize(
    ("tag", "result"),
    [("+/-", "1-0"), ("-:+", "0-1"), ("1F-0F", "1-0"), ("0-1 ff", "0-1"), ("1-0R", "1-0")],
)
def test_a_win_by_forfeit_is_a_win(tag, result):
    assert one(record("", Result=tag)).headers["Result"] == result


def test_a_forfeit_after_the_moves_is_no_verdict_on_the_position():
    game = one(record("1. e4 +/-", Result="+/-"))
    assert (game.headers["Result"], game.end().nags) == ("1-0", set())


def test_a_double_forfeit_ends_the_game_before_a_heading():
    games, errors, _ = read(record(f"{OPENING} 0-0", Result="0-0") + "Round two\n\n" + record())
    assert (list(map(sans, games)), errors) == ([PLAYED, "e4 e5"], [])


def test_words_that_differ_from_the_figures_give_a_warning():
    (game,), _, (warning,) = read("1. e4 wit geeft op 1-0")
    assert game.headers["Result"] == "1-0"
    assert "as 0-1 and as 1-0" in str(warning)


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("wit geeft op", "0-1"),
        ("Zwart geeft op.", "1-0"),
        ("zwart  geeft  op!", "1-0"),
        ("en zwart gaf op", "1-0"),
        ("(wit geeft op)", "0-1"),
        ("2. Wit geeft op 0-1", "0-1"),
        ("zwart geeft op *", "1-0"),
        ("0-1 wit geeft op", "0-1"),
        ("zwart wint op tijd", "0-1"),
        ("White resigns", "0-1"),
        ("White wins", "1-0"),
        ("Weiß gibt auf", "0-1"),
        ("Schwarz hat aufgegeben", "1-0"),
        ("draw agreed", "1/2-1/2"),
        ("\nUitslag: 1-0", "1-0"),
        ("geeft op", "*"),
        ("{White resigns}", "*"),
        ("(1... c5 White resigns)", "*"),
    ],
)
def test_a_result_may_be_given_in_words(words, result):
    game = one(f"1. e4 e5 {words}")
    assert (sans(game), game.headers["Result"]) == ("e4 e5", result)


def test_words_that_differ_from_the_tag_give_a_warning():
    (game,), _, (warning,) = read(record("1. e4 wit geeft op", Result="1-0"))
    assert game.headers["Result"] == "1-0"
    assert "the moves end in 0-1" in str(warning)


def test_a_resignation_ends_the_game_before_a_heading():
    games, errors, _ = read("1. e4 e5 wit geeft op\n\nTweede partij\n1. d4 d5 zwart geeft op")
    assert ([game.headers["Result"] for game in games], errors) == (["0-1", "1-0"], [])


def test_other_words_are_still_refused():
    assert "wit" in str(fault("1. e4 e5 wit denkt na"))
    assert len(sound("1. e4 e5 1-0\n\n1. d4 0-1")) == 2

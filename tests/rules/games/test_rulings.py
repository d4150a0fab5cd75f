"""The rulings that a definition may set otherwise than the built-in games do."""

from random import Random

import pytest

from support.exercises import printed_topics
from support.generated_games import rules_from_text, toml_text
from support.positions import ending, fen_with, legal, pieces_on, play, targets, words
from support.rulings import builtin_table, ruled
from veldheer import BLACK, WHITE, Board, Engine, InvalidFenError, Limit
from veldheer.board.board import position_of
from veldheer.board.games import loaded_game
from veldheer.core.evaluation.evaluate import Evaluator
from veldheer.core.evaluation.features import describe, feature_count
from veldheer.engine.knowledge import digest_of, knowledge_from
from veldheer.guide.wording import movement_words
from veldheer.rules.values import derive_values
from veldheer.web.analysis.models import Arrangement
from veldheer.web.analysis.setup import arranged


def once(pieces, **fields):
    fen = fen_with("counters", f"Kd1 kd8 {pieces}", **fields)
    return Board(fen, game=ruled("counters", once=True))


def sheltered(pieces, win_by="capture or mate", **fields):
    rules = ruled("counters", shelters=("C", "K"), win_by=win_by)
    return Board(fen_with("counters", pieces, **fields), game=rules)


def crossbar(ruling, pieces):
    fen = fen_with("diamonds", f"X(0)c1 t(0)f6 {pieces}")
    return Board(fen, game=ruled("diamonds", blocked_screen=ruling))


def with_kings(ruling):
    """Diamonds in which the four-way arrow is the king."""
    start = fen_with("diamonds", "T(0)a1 t(0)f6")
    return ruled("diamonds", blocked_screen=ruling, king="T", win_by="capture", start=start)


def topic_words(rules, key):
    topic = printed_topics(rules)[key]
    return " ".join(phrase.render("en") for phrase in (*topic.text, *topic.details))


def test_a_default_that_is_spelled_out_keeps_the_game_and_its_trained_weights():
    def digest(game, **rulings):
        return digest_of(ruled(game, **rulings))

    assert digest("counters", once=False) == digest_of(Board(game="counters").rules)
    assert digest("counters", once=False) != digest("counters", once=True)
    assert digest("diamonds", blocked_screen="screen") == digest_of(Board(game="diamonds").rules)
    assert digest("diamonds", blocked_screen="screen") != digest("diamonds", blocked_screen="stop")


# once


def test_with_once_the_first_return_is_the_last():
    board = play(once("Cc4 cc5 cd5", reserve="CCCCCcccc"), "c4c5")
    assert board.fen() == "c2k1c/6/6/2Cc2/6/6/6/C2K1C[CCCccc] b X - 0 1"
    play(board, "a8b6 a1b3 d5c5")
    assert board.fen() == "3k1c/6/1c4/2c3/6/1C4/6/3K1C[CCCCccc] w X - 0 3"


def test_with_once_a_single_counter_uses_up_the_return_for_both_sides():
    board = play(once("Cc4 cc5 cd5 Ca1 Cf1 ca8", reserve="CCCccc"), "c4c5")
    assert "cf8" in pieces_on(board)
    assert "Ca1" not in pieces_on(play(board, "a8b6 a1b3 d5c5"))


def test_with_once_the_chance_stays_if_nobody_could_place_a_counter():
    board = play(once("Cc4 cc5 cd5 Ca1 Cf1 ca8 cf8", reserve="CCCcc"), "c4c5")
    assert board.fen().split()[2] == "-"
    assert pieces_on(play(board, "a8b6 a1b3 d5c5")) >= {"Ca1", "ca8"}
    assert board.fen().split()[2] == "X"


def test_with_once_taking_back_the_turn_gives_the_return_back():
    board = once("Cc4 cc5", reserve="CCCcc")
    before = board.fen(), board.position_hash()
    after = play(board, "c4c5").fen()
    assert board.position_hash() == Board(after, game=board.rules).position_hash()
    board.pop()
    assert (board.fen(), board.position_hash()) == before
    assert play(board, "c4c5").fen() == after


def test_with_once_a_position_from_before_the_return_is_not_repeated_after_it():
    board = once("Ca1 Cf1 ca8 cf8 Cd5 cd4", reserve="CCcc")
    pieces = board.fen().split()[0]
    play(board, "a1c2 a8c7 c2d3 c7d6 d5d6 d4d3 d6d5 d3d4")
    assert board.fen().split()[0] == pieces
    assert not board.is_repetition(2)


@pytest.mark.parametrize(("rights", "result"), [("-", ("CHECKMATE", BLACK)), ("X", None)])
def test_with_once_only_a_return_that_is_still_due_counts_in_judging_mate(rights, result):
    # The only defence is c3c7. A counter that then returns to a8 attacks the king on b6.
    fen = fen_with("counters", "Kb6 Ca3 Cc3 Ce5 Ce7 cc7 kf7", reserve="CCCcc", rights=rights)
    assert ending(Board(fen, game=ruled("counters", once=True))) == result


def test_only_a_game_with_once_reads_the_x_and_it_reads_nothing_else():
    with pytest.raises(InvalidFenError, match="field three must be -"):
        Board(once("", rights="X").fen(), game="counters")
    for rights in ("x", "XX", "KX", "-X"):
        with pytest.raises(InvalidFenError, match="field three must be X once"):
            once("", rights=rights)


def test_with_once_the_x_follows_the_castling_rights():
    table = builtin_table("chess")
    del table["pieces"]["P"]["en_passant"], table["ending"]["insufficient_material"]
    returning = {"piece": "N", "when_both_have": 1, "zone": "second rank", "once": True}
    table |= {"reserve": {"return": returning}, "start": "4k2r/8/8/n7/8/8/8/R3K3[N] w Qk - 0 1"}
    board = Board(game=rules_from_text(toml_text(table)))
    assert play(board, "a1a5").fen() == "4k2r/n7/8/R7/8/8/N7/4K3[] b kX - 0 1"
    assert Board(board.shredder_fen(), game=board.rules) == board
    assert play(board, "e8g8").fen().split()[2] == "X"


def test_with_once_setting_up_a_position_keeps_the_x():
    board = once("Cc4", rights="X")
    wish = Arrangement(fen=board.fen(), pieces={"a1": "K", "a8": "k"}, turn="black")
    assert arranged(wish, board.rules, "en").fen == "k5/6/6/6/6/6/6/K5[] b X - 0 1"


def test_with_once_the_network_has_one_more_input_for_the_used_return():
    usual = feature_count(loaded_game(Board(game="counters").rules).tables)
    due, used = (describe(position_of(once("Cc4", rights=rights)))[-1] for rights in "-X")
    assert used == [*due, usual]
    assert feature_count(loaded_game(once("").rules).tables) == usual + 1


def test_with_once_captured_counters_are_worth_something_only_before_the_return():
    evaluator = Evaluator(*knowledge_from(once("").rules, None))

    def worth(rights):
        boards = once("Cc4", rights=rights, reserve="CCC"), once("Cc4", rights=rights)
        more, fewer = (evaluator.score(position_of(board)) for board in boards)
        return more - fewer

    assert worth("-") > worth("X") == 0


def test_the_rules_page_says_whether_the_return_happens_once():
    assert "more than once" in topic_words(ruled("counters", once=False), "return")
    text = topic_words(ruled("counters", once=True), "return")
    assert "only once in a game" in text
    assert "more than once" not in text


# shelters

# The king on the cannon is attacked from f5, and can only jump to the rocket that a6 attacks.
CORNERED = "Ke4 cb4 cf5 ca6 kf7"


def test_a_king_that_the_rocket_shelters_cannot_be_captured():
    board = sheltered("Kf1 Ca3 ka4")
    assert board.explain("a3a4") == (
        "the king on a4 stands on the rocket, and cannot be captured there"
    )
    assert not board.is_king_attacked(BLACK)


def test_a_king_that_the_rocket_shelters_is_not_in_check_or_mated():
    assert ending(Board(fen_with("counters", "Ka4 ca6 kf7"), game="counters"))[0] == "CHECKMATE"
    board = sheltered("Ka4 cf6 kf7", turn="b")
    assert board.san(board.parse_uci("f6a6")) == "Ca6"
    assert (play(board, "f6a6").is_check(), ending(board)) == (False, None)


def test_a_rocket_that_shelters_the_king_is_a_way_out_of_mate():
    assert ending(Board(fen_with("counters", CORNERED), game="counters")) == ("CHECKMATE", BLACK)
    board = sheltered(CORNERED)
    assert (board.is_check(), ending(board)) == (True, None)
    assert ending(sheltered(f"{CORNERED} ca4")) == ("CHECKMATE", BLACK)


def test_a_sheltered_enemy_king_cannot_be_captured_to_escape_mate():
    assert ending(Board(fen_with("counters", "Ka1 ca3 cc5 Cf2 kf4"), game="counters")) is None
    assert ending(sheltered("Ka1 ca3 cc5 Cf2 kf4")) == ("CHECKMATE", BLACK)


def test_where_check_is_forbidden_a_sheltered_king_may_enter_an_attack_and_pins_nothing():
    assert legal(sheltered(CORNERED, "mate")) == {"e4a4"}
    board = sheltered("Ka4 Ca5 ca6 cb6 kf7", "mate")
    assert "a5b6" in legal(board)
    board = sheltered("Ka4 ca6 cb5 kf7", "mate")
    assert legal(board) == {"a4a5"}
    assert board.explain("a4b5") == "the king would stand on b5, which the counter on a6 attacks"


def test_the_engine_takes_its_king_to_the_shelter():
    board = sheltered(f"{CORNERED} Cb2")
    assert Engine(hash_mb=1).analyse(board, Limit(nodes=2000)).move.uci() == "e4a4"


def test_the_rules_page_says_that_a_sheltered_king_is_not_in_check():
    assert "never in check" in topic_words(sheltered(CORNERED).rules, "shelter")
    assert "never in check" not in topic_words(Board(game="counters").rules, "shelter")


# blocked_screen


@pytest.mark.parametrize(
    ("pieces", "screen", "stop", "passing"),
    [
        ("t(0)c3", "c4 c5 c6", "c4 c5 c6", "c4 c5 c6"),
        ("s(1)c3", "c4 c5 c6", "", ""),
        ("S(1)c3", "c4 c5 c6", "", ""),
        ("s(1)c2 t(0)c4", "c3 c4", "", "c5 c6"),
        ("t(0)c2 s(1)c4", "c3", "c3", "c3 c5 c6"),
        ("s(1)c2 T(0)c3 S(1)c4 t(0)c5", "", "", "c5"),
    ],
)
def test_blocked_screen_says_what_a_blocked_piece_is_to_a_crossbar(pieces, screen, stop, passing):
    for ruling, expected in (("screen", screen), ("stop", stop), ("pass", passing)):
        assert targets(crossbar(ruling, pieces), "c1") == words(expected), ruling


@pytest.mark.parametrize("ruling", ["stop", "pass"])
def test_blocked_screen_leaves_the_long_and_the_double_arrow_as_they_are(ruling):
    board = crossbar(ruling, "L(0)a1 s(1)a3 D(0)e1 s(1)e2")
    assert targets(board, "a1") == {"a2"}
    assert "e1e3,e2=0" in legal(board)


def test_with_pass_each_blocked_enemy_that_is_passed_is_released_nearest_first():
    board = crossbar("pass", "s(1)c2 T(0)c3 l(3)c4 S(1)c5")
    board.push_step("c1c6")
    assert set(board.legal_steps) == {"c2=0", "c2=2"}
    board.push_step("c2=0")
    assert set(board.legal_steps) == {"c4=2", "c4=4"}
    board.push_step("c4=4")
    assert "end" in board.legal_steps


def test_with_pass_the_longest_move_allowed_can_release_seven_pieces():
    table = builtin_table("diamonds")
    table["rotation"]["blocked_screen"] = "pass"
    table["board"]["grid"] = ". " * 10 + "\n" + ". " * 10 + "\n"
    table["start"] = f"10/X(2){'s(1)' * 7}t(0)1[] w - - 0 1"
    board = Board(game=rules_from_text(toml_text(table)))
    releases = [f"{file}1=0" for file in "bcdefgh"]
    assert len(board.push_uci(",".join(["a1j1", *releases, "j1=0"])).steps) == 9


@pytest.mark.parametrize(
    ("ruling", "pieces", "reason"),
    [
        ("stop", "s(1)c2", "on c2 is blocked, and the crossbar arrow on c1 cannot jump a blocked"),
        ("stop", "t(0)c2 s(1)c3", "on c3 is blocked, and the crossbar arrow on c1 cannot jump"),
        ("pass", "s(1)c2", "and the short arrow on c2 does not count: it is blocked"),
        ("pass", "t(0)c2 s(1)c3 t(0)c4", "must jump exactly one piece, and would jump 2"),
        ("pass", "s(1)c2 t(0)c3 s(1)c5", "on c5 is blocked, and cannot be captured"),
        ("pass", "", "must jump exactly one piece, and there is none"),
    ],
)
def test_a_move_that_blocked_screen_forbids_is_explained(ruling, pieces, reason):
    assert reason in crossbar(ruling, f"T(0)a1 {pieces}").explain("c1c5")


@pytest.mark.parametrize("ruling", ["screen", "stop", "pass"])
def test_with_blocked_screen_a_king_is_attacked_just_when_a_move_captures_it(ruling):
    random, attacks = Random(ruling), 0
    for _ in range(300):
        # One file or rank, filled so that the king often stands behind blocked pieces.
        cells = random.choice([[f"c{rank}" for rank in "123456"], [f"{f}3" for f in "abcdef"]])
        king, *others = random.sample(cells, random.randint(3, 6))
        symbols = ["X(0)", "X(2)", "X(4)", "X(6)", "S(1)", "s(1)", "l(3)", "r(0)"]
        pieces = " ".join(random.choice(symbols) + cell for cell in others)
        fen = fen_with("diamonds", f"T(0)a1 t(0){king} {pieces}")
        board = Board(fen, game=with_kings(ruling))
        is_attacked = any(step.cell == king for step in board.legal_steps)
        assert board.is_king_attacked(BLACK) == is_attacked, fen
        attacks += is_attacked
    assert attacks >= 3


def test_with_stop_the_engine_saves_its_king_by_blocking_the_screen():
    # Wherever the king goes, a long arrow takes it.
    fen = fen_with("diamonds", "T(0)a1 S(6)a3 S(0)f3 x(4)a6 l(4)b6 t(0)f6")
    board = Board(fen, game=with_kings("stop"))
    play(board, "f3f4,a3=7")
    assert not board.is_king_attacked(WHITE)
    board.pop()
    board.push(Engine(hash_mb=1).analyse(board, Limit(nodes=3000)).move)
    assert not board.is_king_attacked(WHITE)


def test_blocked_screen_is_allowed_with_mate_where_nothing_can_be_blocked():
    table = builtin_table("counters")
    del table["reserve"]
    table |= {"rotation": {"blocked_screen": "pass"}, "start": "k(0)5/6/6/6/6/6/6/K(0)5 w - - 0 1"}
    assert legal(Board(game=rules_from_text(toml_text(table)))) == {"a1b3", "a1c2"}


def test_with_stop_only_the_crossbar_is_worth_less():
    def worths(ruling):
        definition = loaded_game(ruled("diamonds", blocked_screen=ruling)).definition
        return dict(zip(definition.kind_lettered, derive_values(definition).kinds, strict=True))

    usual, stopped = worths("screen"), worths("stop")
    assert stopped.pop("X") < usual.pop("X")
    assert stopped == usual


@pytest.mark.parametrize(
    ("ruling", "piece", "blocking"),
    [
        ("stop", "cannot jump over a blocked piece", "It even stops"),
        ("pass", "Blocked pieces do not count", "as if it were not there"),
    ],
)
def test_the_rules_page_follows_blocked_screen(ruling, piece, blocking):
    def text(ruling):
        rules = ruled("diamonds", blocked_screen=ruling)
        definition = loaded_game(rules).definition
        (moves,) = movement_words(definition, definition.kind_lettered["X"].movements)
        return moves.render("en") + topic_words(rules, "blocking")

    for phrase in (piece, blocking):
        assert phrase in text(ruling)
        assert phrase not in text("screen")

"""Moves, signs and results as people type them."""

# ruff: noqa: RUF001 - look-alike signs are the subject here
import pytest

from support.records import fault, one, read, record, sans, sound

CASTLE = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
PROMOTE = "3r4/4P3/8/8/8/k7/8/7K w - - 0 1"
MATE = "1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf6 4. "


@pytest.mark.parametrize(
    "moves",
    [
        "e4 e5 Nf3 Nc6",
        "1 e4 e5 2 Nf3 Nc6",
        "1.e4 e5 2.Nf3 Nc6",
        "1) e4 e5 2) Pf3 Pc6",
        "1: e4 e5 2: Pf3 Pc6",
        "01. e4 e5 02. Pf3 Pc6",
        "1.\te4\te5\n2.\tPf3\tPc6",
        "1. e4, e5 2. Pf3, Pc6.",
        "1.e4,e5 2.Pf3,Pc6",
        "1. e4 e5, 2. Pf3 Pc6,",
        "1. e4 - e5 2. Pf3 - Pc6",
        "1. e4 – e5\n2. Pf3 – Pc6",
        "1. e4 1... e5 2. Nf3 2... Nc6",
        "1. e4 1…e5 2. Nf3 2. … Nc6",
        "1. e4 1. . . e5 2. Nf3 ... Nc6",
        "1. e4 ...\n1. ... e5\n2. Nf3 Nc6",
        "1.\xa0e4\xa0e5 2.\u202fNf3\u2009Nc6",
        "1.\u200be4 e5\u2060 2. Nf3 Nc6",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6",
        "1. e2–e4 e7—e5 2. Pg1‑f3 Pb8−c6",
        "1. e2\xade4 e7\xade5 2. Pg1\xadf3 Pb8\xadc6",
        "1. e2 - e4 e7 - e5 2. Pg1 - f3 Pb8 – c6",
        "1. e2\xa0–\xa0e4 e7\xa0–\xa0e5 2. Pg1\xa0–\xa0f3 Pb8\xa0–\xa0c6",
        "1. e2- e4 e7 -e5 2. Pg1-f3 Pb8-c6",
        "1. e2e4 e7e5 2. g1f3 b8c6",
        "1. e2-e4 e7-e5 2. g1-f3 b8-c6",
        "1. e4 e5 2. Ngf3 N8c6",
        "1. e4 e5 2. Ng1f3 N-c6",
        "1. e4 e5 2. ♘f3 ♞c6",
        "1. ♙e4 ♟\ufe0fe5 2. ♘ f3 ♘b8-c6",
        "1. e4 e5 2.♘f3 Pc6",
        "1. e4 e5 2. nf3 nc6",
        "1. e4 e5 2. pf3 pc6",
        "1. E4 E5 2. PF3 PC6",
        "1. E2-E4 E7-E5 2. PG1-F3 PB8-C6",
        "1. E4 e5 2. Pf3 Pc6",
        "1. e4 e5 2. Pf3 pc6",
        "1. e4 e5 2. Sf3 Sc6",
        "1. Pe4 Pe5 2. Nf3 Nc6",
    ],
)
def test_an_opening_is_read_however_it_is_typed(moves):
    for text in (moves, record(moves)):
        assert sans(one(text)) == "e4 e5 Nf3 Nc6"


@pytest.mark.parametrize(
    "word", ["0-0", "o-o", "O–O", "0—0", "0‑0", "0 - 0", "OO", "O-0", "Ke1-g1"]
)
@pytest.mark.parametrize("after", ["", "!", " 0-1", " 1-0", " ½-½"])
def test_short_castling_has_many_spellings(word, after):
    assert sans(one(record(f"1.{word}{after}", FEN=CASTLE))) == "O-O"


@pytest.mark.parametrize("word", ["0-0-0", "o-o-o", "O–O–O", "0 - 0 - 0", "OOO", "e1c1"])
def test_long_castling_has_many_spellings(word):
    assert sans(one(record(f"1. {word} 0-0 0-1", FEN=CASTLE))) == "O-O-O O-O"


@pytest.mark.parametrize(
    "word",
    ["exd5", "e:d5", "ed5:", "ed5", "e×d5", "e4xd5", "e4:d5", "e4 x d5", "eXd5"],
)
def test_a_pawn_capture_has_many_spellings(word):
    assert sans(one(f"1. e4 d5 2. {word} Pf6")) == "e4 d5 exd5 Nf6"


@pytest.mark.parametrize(
    "word", ["Dxd5", "D:d5", "Dd5:", "Dd5", "D×d5", "Dd8xd5", "Dd8:d5", "Dd8-d5:", "♛xd5"]
)
def test_a_piece_capture_has_many_spellings(word):
    assert sans(one(f"1. e4 d5 2. exd5 {word} 3. Pc3")) == "e4 d5 exd5 Qxd5 Nc3"


@pytest.mark.parametrize(
    "mark",
    ["e.p.", " e.p.", " ep", "ep", " e.p", " e. p.", " (e.p.)", "(ep)", " E.P.", "\xa0e.p.!"],
)
@pytest.mark.parametrize("word", ["exd6", "e5:d6", "ed6:"])
def test_en_passant_may_be_marked(word, mark):
    assert sans(one(f"1. e4 a6 2. e5 d5 3. {word}{mark} e6")).endswith("exd6 e6")


@pytest.mark.parametrize(
    "form", ["e8{}", "e8={}", "e8({})", "e8/{}", "e7-e8{}", "e8 = {}", "e8{}!"]
)
@pytest.mark.parametrize(
    ("piece", "letters"), [("Q", "QDqd♕"), ("N", "NPS♘"), ("B", "BL"), ("R", "RT")]
)
def test_a_promotion_has_many_spellings(form, piece, letters):
    for letter in letters if "= " not in form else letters[:2]:
        assert sans(one(record(f"1. {form.format(letter)} Kb3", FEN=PROMOTE))) == f"e8={piece} Kb3"


@pytest.mark.parametrize("word", ["exd8D", "e:d8D", "ed8D:", "ed8:D", "e7xd8=D"])
def test_a_promotion_may_capture(word):
    assert sans(one(record(f"1. {word} Kb3", FEN=PROMOTE))) == "exd8=Q Kb3"


@pytest.mark.parametrize("word", ["exd", "ed"])
def test_a_capture_without_its_rank_is_refused_by_name(word):
    assert f"2. {word} cannot be read" in str(fault(f"1. e4 d5 2. {word} Pf6"))


def test_a_promotion_letter_that_stands_apart_is_refused():
    assert "must promote" in str(fault(record("1. exd8 D Kb3", FEN=PROMOTE)))


@pytest.mark.parametrize("word", ["e8", "e8K", "e8=X"])
def test_a_promotion_is_never_guessed(word):
    assert "e8" in str(fault(record(f"1. {word} Kb3", FEN=PROMOTE)))


@pytest.mark.parametrize(
    "mark",
    ["#", "++", " mat", "mat", " mat!", " mat.", " Mat", " schaakmat", " matt", "+ mat", " #"],
)
@pytest.mark.parametrize("result", [" 1-0", "\n1–0", ""])
def test_mate_has_many_spellings(mark, result):
    game = one(f"{MATE}Dxf7{mark}{result}")
    assert (game.end().san(), game.headers["Result"]) == ("Qxf7#", "1-0")


@pytest.mark.parametrize(
    ("result", "words"),
    [("1-0", word) for word in ("1–0", "1 - 0", "1:0", "1—0.", "(1-0)", "1\xa0–\xa00")]
    + [("0-1", word) for word in ("0–1", "0 - 1", "0:1", "O-1", "opgegeven 0-1", "0-1 0-1")]
    + [("1/2-1/2", word) for word in ("½-½", "½–½", "½ - ½", "1/2", "½", "0,5-0,5", "0.5-0.5")]
    + [("1/2-1/2", word) for word in ("remise", "Remise.", "REMISE", "remis", "½-½ remise")]
    + [("1/2-1/2", word) for word in ("remise ½-½", "(remise)", "remise!", "3. remise")],
)
def test_a_result_has_many_spellings(result, words):
    game = one(f"1. e4 e5 2. Pf3 Pc6 {words}\n")
    assert (sans(game), game.headers["Result"]) == ("e4 e5 Nf3 Nc6", result)


@pytest.mark.parametrize("value", ["½-½", "1/2", "remise", " 1/2 – 1/2 "])
def test_the_result_tag_is_made_standard(value):
    assert one(record("1. e4", Result=value)).headers["Result"] == "1/2-1/2"


@pytest.mark.parametrize(
    ("sign", "nags"),
    [
        *[(sign, {nag}) for nag, sign in enumerate(["!", "?", "!!", "??", "!?", "?!"], start=1)],
        *[(" =", {10}), (" ∞", {13}), (" +=", {14}), (" =+", {15}), ("±", {16}), (" -/+", {17})],
        *[(" +-", {18}), ("+–", {18}), (" –+", {19}), ("! +-", {1, 18}), ("$1$14", {1, 14})],
        *[(" !", {1}), (" $255", {255}), (" N", {146}), (" (!)", {1}), ("(?)", {2})],
    ],
)
def test_signs_become_nags(sign, nags):
    game = one(f"1. e4 e5 2. Nf3 Nc6{sign} 3. Bb5")
    assert (sans(game), game.end().parent.nags) == ("e4 e5 Nf3 Nc6 Bb5", nags)


@pytest.mark.parametrize("word", ["--", "Z0", "0000", "@@@@", "––"])
def test_a_null_move_counts_as_a_turn(word):
    game = one(f"1. e4 {word} 2. d4 (2. {word} e5) d5")
    assert sans(game) == "e4 -- d4 d5"


@pytest.mark.parametrize("gap", [" ", "  ", "\xa0", "\t", "\n", "\u2009"])
@pytest.mark.parametrize(
    ("letter", "san"), [("N", "Nf3"), ("D", "Qf3"), ("P", "Nf3"), ("♘", "Nf3")]
)
def test_a_letter_parted_from_its_cell_never_becomes_a_pawn_move(letter, san, gap):
    games, errors, _ = read(f"1. e4 e5 2. {letter}{gap}f3 d6")
    assert errors or sans(games[0]) == f"e4 e5 {san} d6"


def test_a_capture_with_a_space_keeps_its_piece():
    games, errors, _ = read("1. e4 d5 2. Nc3 a6 3. N x d5 a5")
    assert errors or "Nxd5" in sans(games[0])


def test_moves_parted_by_semicolons_are_not_lost_in_silence():
    games, errors, notes = read("1. e4 e5; 2. Pf3 Pc6; 3. Lb5 a6 1-0")
    assert errors or notes or sans(games[0]) == "e4 e5 Nf3 Nc6 Bb5 a6"


def test_two_moves_with_a_dash_between_never_become_one_in_silence():
    games, errors, notes = read("1. e4 d6 2. Pf3 Pf6 3. d4 e6 4. d5 Le7 5. Pc3 0-0 6. a4 - a5")
    assert errors or notes or sans(games[0]).endswith("a4 a5")


def test_the_language_is_found_game_by_game():
    moves = ["2. Nf3 Nc6 3. Bb5", "2. Pf3 Pc6 3. Lb5", "2. Sf3 Sc6 3. Lb5"] * 2
    games = sound("".join(record(f"1. e4 e5 {text} *") for text in moves))
    assert list(map(sans, games)) == ["e4 e5 Nf3 Nc6 Bb5"] * 6


@pytest.mark.parametrize(
    ("moves", "language", "expected"),
    [
        ("1. Pf3 Pf6", None, "Nf3 Nf6"),
        ("1. Pf3 {Nf3 Qd8 Bb5} Pf6 ; Rh1", None, "Nf3 Nf6"),
        ("1. Pf3 Pf6 N", None, "Nf3 Nf6"),
        ("1. Pf3 e5 2. e4 Ke7", None, "Nf3 e5 e4 Ke7"),
        ("1. Pf3 Nf6", None, "f3 Nf6"),
        ("1. Pf3 e5 (1... Nf6)", None, "f3 e5"),
        ("1. Pf3 Pf6", "en", "f3 f6"),
        ("1. Pf3 Pf6", "nl", "Nf3 Nf6"),
        ("1. B3 Pf6 2. Pf3", None, "b3 Nf6 Nf3"),
        ("1. Pf3 Pf6 2. B2-B3", None, "Nf3 Nf6 b3"),
        ("1. e4 e5 2. dh5 pc6 3. lc4", None, "e4 e5 Qh5 Nc6 Bc4"),
        ("1. e4 e5 2. bc4 nc6", None, "e4 e5 Bc4 Nc6"),
        ("1. Pe4 Pd5 2. Pxd5 Qxd5", None, "e4 d5 exd5 Qxd5"),
    ],
)
def test_the_letters_of_the_moves_decide_the_language(moves, language, expected):
    assert sans(one(moves, language)) == expected


@pytest.mark.parametrize("moves", ["1. Pe4 Pe5", "1. Pf3 e5 2. Nc3 Lc5", "1. Pf3 Sf6"])
def test_letters_that_fit_no_language_name_the_option(moves):
    assert "--language" in str(fault(moves))


def test_a_move_without_case_that_has_two_legal_readings_is_refused():
    assert "Bxc3" in str(fault("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3"))


def test_a_given_language_is_not_overruled():
    assert "Sf3" in str(fault("1. Sf3", "nl"))


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_drops_and_turned_pieces_are_read_in_either_case(case):
    moves = "Pc4 Pg6 Bxh8=+B Pa6 +Bxg9 Pa5 B@e5"
    assert sans(one(f'[Variant "shogi"]\n\n{case(moves)} *')) == moves


def test_a_check_sign_may_cling_to_the_pawn_move_that_answers_it():
    game = one("1. e4 d6 2. Bb5 +c6 3. Bxc6 +bxc6 *")
    assert sans(game) == "e4 d6 Bb5+ c6 Bxc6+ bxc6"


@pytest.mark.parametrize("after", [" win on time", " win", "  win.", "\nwin", "\n\nwin"])
def test_the_word_win_after_a_game_is_prose(after):
    games, errors, (warning,) = read(f"1. e4 e5 1-0{after}\n")
    assert ([sans(game) for game in games], errors) == (["e4 e5"], [])
    assert "text outside the games" in str(warning)

"""What becomes of the name that a player gives."""

import pytest

import veldheer
from veldheer.play.endings import StoredEnding, ending_sentence, result_of
from veldheer.play.names import clean_name

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("  Anne\t\r\n Fleur\u2028", "Anne Fleur"),
        ("Zoe\u0308", "Zoë"),
        ("A\x00n\x1b\x7f\x9bn\ud800a\uffff", "Anna"),
        ("\u202eAnna\u2069\u200f\ufeff", "Anna"),
        (" " * 50 + "x" * 30, "x" * 30),
        *((name, name) for name in (FAMILY, SCOTLAND, "علی\u200cرضا", '<b>"{x}"\\]')),  # noqa: RUF001
        *((name, None) for name in (None, "", " \n", "\u200b\u200d", "\u3164\u2800", "\u0301")),
    ],
    ids=ascii,
)
def test_a_name_is_one_line_of_visible_text(given, kept):
    assert clean_name(given) == kept


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        (("{side}", "{0}"), "{side} wins: {0} resigns."),
        ((None, "Ruben"), "White wins: Ruben resigns."),
        (("Sam", "sam"), "White wins: Black resigns."),
        (("נועה", "Ruben"), "\u2068נועה\u2069 wins: Ruben resigns."),  # noqa: RUF001
    ],
    ids=ascii,
)
def test_the_result_names_the_players_where_that_tells_them_apart(names, sentence):
    rules = veldheer.Board().rules
    result = result_of(rules, StoredEnding(True, "resignation", False))
    assert str(ending_sentence(rules, result, names)) == sentence

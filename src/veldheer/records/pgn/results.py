"""Results that are not written as PGN has them: in words, as a forfeit, or as an odd score."""

import re

from veldheer.board.alphabets import DASHES, PLAIN_DASHES
from veldheer.i18n import Message, Phrase, quoted

_GAP = r"[^\S\n]?"
_TO = f"{_GAP}[{DASHES}:]{_GAP}"
HALF = "(?:1/2|1\u20442|½|0[.,]5)"
# F is for a forfeit, and so is the Dutch R, for "reglementair".
_FORFEIT = f"(?:{_GAP}(?:[FR]|ff\\.?|\\((?:[FR]|ff)\\))(?![\\w:]))?"
WHITE_WINS = f"1[FR]?{_TO}[0O]{_FORFEIT}"
BLACK_WINS = f"(?:0[FR]?|O){_TO}1{_FORFEIT}"
DRAW = (
    f"{HALF}(?:{_TO}{HALF})?"
    "|(?i:(?:remise?|drawn?)(?: (?:agreed|overeengekomen|gegeven|vereinbart))?)"
)
# Scores after a penalty or a double forfeit. Among moves, a plain 0-0 is castling.
ODD_SCORE = (
    f"{HALF}{_TO}[01]|[01]{_TO}{HALF}|1{_TO}1|0:0|0[FR]{_TO}0[FR]?|0{_TO}0(?:[FR]| ?ff)|-[/:]-"
)
# These are signs or moves too, so only a tag is sure to mean a result by them.
_TAGGED_FORFEITS = {"1-0": r"\+[-/:]?-", "0-1": r"-[-/:]?\+"}
_TAGGED_DOUBLE_FORFEIT = "0-0|---?"

_WHITE, _BLACK = "white|wit|wei(?:ß|ss)", "black|zwart|schwarz"
RESIGNS = r"resign(?:s|ed)|(?:geeft|gaf)\s+(?:het\s)?op|opgegeven|(?:gibt|gab)\s+auf|aufgegeben"
_LOSES = rf"(?:has\s|heeft\s|hat\s)?(?:{RESIGNS})|loses|lost|verliest|verloor|verliert|verlor"
_WINS = "wins|won|wint|gewinnt|gewann"
_HOW = r"on\stime|by\s(?:resignation|checkmate|forfeit)|op\stijd|door\sopgave|(?:auf|nach)\sZeit"
_SIDE = rf"(?:(?:and|en|und)\s)?(?:{_WHITE}|{_BLACK})"
VERDICT = rf"(?i:{_SIDE}\s{{1,4}}(?:{_LOSES}|{_WINS})(?:\s(?:{_HOW}))?)"


def result_in_words(remark: str) -> str | None:
    """For `White resigns` and the like; None for any other remark."""
    if not re.fullmatch(rf"\(?{VERDICT}[)!]?", remark):
        return None
    is_of_white = re.search(f"(?i:{_WHITE})", remark) is not None
    is_a_win = re.search(rf"\s(?i:{_WINS})\b", remark) is not None
    return "1-0" if is_of_white == is_a_win else "0-1"


def tagged_forfeit(value: str) -> str | None:
    """The result that a tag gives as `+/-` or `-/+`."""
    bare = _bare(value)
    return next((key for key, form in _TAGGED_FORFEITS.items() if re.fullmatch(form, bare)), None)


def is_odd_score(value: str) -> bool:
    """Whether this is a result, but one that PGN has no word for."""
    return re.fullmatch(f"{ODD_SCORE}|{_TAGGED_DOUBLE_FORFEIT}", _bare(value)) is not None


def is_same_score(first: str, second: str) -> bool:
    return _bare(first) == _bare(second)


def odd_score(score: str) -> Phrase:
    return Message("PGN has no result {score}, so it is kept as a comment", score=quoted(score))


def two_results(in_words: str, in_figures: str) -> Phrase:
    return Message(
        "the record gives the result as {first} and as {second}; {kept} is kept",
        first=in_words,
        second=in_figures,
        kept=in_figures,
    )


def _bare(value: str) -> str:
    return "".join(value.translate(PLAIN_DASHES).split())

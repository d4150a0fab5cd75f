"""The + after a shogi move: a check in our SAN, but a promotion for Cute Chess and XBoard."""

import re
from collections.abc import Iterable

from veldheer.i18n import Message, Phrase
from veldheer.rules.pieces import TURNED

# Every record of ours has one of these, in a game whose pieces turn over.
_OWN_TAG = re.compile(r"\[\s*Variant(?:Revision|Definition)\b", re.IGNORECASE)


def may_mean_promotion(tag_text: str, moves: Iterable[str]) -> bool:
    """Not in our own records, nor in a game that writes a promotion in another way."""
    return not (_OWN_TAG.search(tag_text) or any(re.search(r"=\+?[A-Za-z]", m) for m in moves))


def promoting(move: str) -> str:
    """As our SAN has it, for a move that starts with its piece's letter."""
    return f"{move}={TURNED}{move[0].upper()}"


def doubt(move: str) -> Phrase:
    return Message("{move}+ is read as promoting, but the + may only mean check", move=move)

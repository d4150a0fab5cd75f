"""A turn in words, for a screen reader."""

from veldheer.board.effects import firings
from veldheer.i18n import Joined, Listing, Message, Phrase
from veldheer.rules.report import Report


def spoken_turn(side: Phrase, reports: list[Report]) -> Phrase:
    fired = [firing for report in reports for firing in firings(report)]
    deeds = [firing.deed for firing in fired if firing.deed] or [Message("skips a turn")]
    remarks = [firing.sentence for firing in fired if not (firing.deed or firing.is_quiet)]
    return Joined([Message("{side} {deeds}.", side=side, deeds=Listing(deeds)), *remarks])

"""A turn in words, for a screen reader."""

from veldheer.board.effects import firings
from veldheer.i18n import Joined, Listing, Message, Phrase
from veldheer.rules.report import Report


def spoken_turn(side: Phrase, reports: list[Report]) -> Phrase:
    deeds, remarks = list[Phrase](), list[Phrase]()
    for report in reports:
        for firing in firings(report):
            if firing.deed:
                deeds.append(firing.deed)
            elif not firing.is_quiet:
                remarks.append(firing.told(report))
    done = Listing(deeds or [Message("skips a turn")])
    return Joined([Message("{side} {deeds}.", side=side, deeds=done), *remarks])

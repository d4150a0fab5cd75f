"""The rules that a definition's parts bring with them."""

from collections.abc import Iterator

from veldheer.guide.content import Topic
from veldheer.guide.wording import cell_word, kind_names, zone_words
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import WHITE
from veldheer.rules.parts import BLOCKED_IS_PASSED, BLOCKED_STOPS, LONG, SHORT


def winning(definition: Definition) -> Iterator[Topic]:
    ending = definition.ending
    if ending.king is not None:
        yield from _kings(definition, definition.kinds[ending.king].name.definite)
    if ending.no_moves_loses:
        text = Message(
            "You win when it is your opponent's turn and none of their pieces can move. "
            "So capture their pieces, or let them get stuck."
        )
        yield Topic("no-moves", Message("Leave them without a move"), [text])


def _kings(definition: Definition, king: Phrase) -> Iterator[Topic]:
    ending = definition.ending
    if ending.has_check:
        text = Message(
            "When a piece could capture {king}, that is check. You must do something about it at "
            "once: step away, capture the attacker, or put a piece in between. You may never "
            "make a move that leaves you in check.",
            king=king,
        )
        yield Topic("check", Message("Giving check"), [text])
    else:
        text = Message("Capture {king} of the other side, and you win at once.", king=king)
        detail = Message(
            "Nobody has to warn you. You may leave {king} in danger, or even walk into it, "
            "so look carefully before you move.",
            king=king,
        )
        yield Topic("king-capture", Message("Capture {king}", king=king), [text], [detail])
    if ending.has_mate:
        text = Message(
            "If {king} is attacked and no move can save it, that is checkmate. "
            "Whoever gives checkmate wins.",
            king=king,
        )
        detail = Message(
            "Checkmate ends the game at once. It is not checkmate if the attacked player "
            "can capture {king} of the other side first.",
            king=king,
        )
        details = [] if ending.has_check else [detail]
        yield Topic("mate", Message("Giving checkmate"), [text], details)
    if ending.bare_king:
        text = Message("You also win when the other side has nothing left but {king}.", king=king)
        detail = Message("The game stops right there: your opponent gets no last move.")
        yield Topic("bare-king", Message("Capture all the others"), [text], [detail])


def special(definition: Definition, *, is_on_screen: bool = True) -> Iterator[Topic]:
    yield from _shuffle(definition)
    yield from _castling(definition, is_on_screen)
    for part in (_promotion, _en_passant, _shelter, _rotation, _reserve):
        yield from part(definition)


def _shuffle(definition: Definition) -> Iterator[Topic]:
    if definition.shuffle:
        text = Message(
            "Before the game, the pieces on the back row are shuffled, in one of {count} ways. "
            "Both players get the same order, so it stays fair.",
            count=definition.shuffle.start_count,
        )
        yield Topic("shuffle", Message("A shuffled start"), [text])


def _castling(definition: Definition, is_on_screen: bool) -> Iterator[Topic]:
    castling, names = definition.castling, definition.geometry.names
    if castling is None or definition.ending.king is None:
        return
    king = kind_names(definition, [definition.ending.king])
    partner = kind_names(definition, [castling.partner])
    text = [
        Message(
            "Once in a game you may move {king} and {partner} together. For {side} they end on "
            "{short} (castling short) or on {long} (castling long). The other side does the same "
            "on its own back row.",
            king=king,
            partner=partner,
            side=definition.sides[WHITE].name,
            short=Listing(names[to[SHORT]] for to in castling[1:3]),
            long=Listing(names[to[LONG]] for to in castling[1:3]),
        ),
        Message("Neither of the two may have moved before, and no other piece may be in the way."),
    ]
    if definition.ending.has_check:
        text.append(
            Message(
                "You may not castle out of check or into check, "
                "and {king} may not cross a {cell} that is attacked.",
                king=king,
                cell=cell_word(definition),
            )
        )
    if castling.from_any_file and is_on_screen:
        text.append(Message("To castle, move {king} onto {partner}.", king=king, partner=partner))
    yield Topic("castling", Message("Castling"), text)


def _promotion(definition: Definition) -> Iterator[Topic]:
    text = [
        Message(
            "When {piece} reaches {zone}, it turns into another piece: {choices}.",
            piece=kind.name.definite,
            zone=zone_words(definition, kind.promotion_zone),
            choices=kind_names(definition, kind.promotions),
        )
        for kind in definition.kinds
        if kind.promotions
    ]
    if text:
        detail = Message("This always happens: the piece cannot stay what it was.")
        yield Topic("promotion", Message("Promotion"), text, [detail])


def _en_passant(definition: Definition) -> Iterator[Topic]:
    if kinds := [kind.number for kind in definition.kinds if kind.en_passant]:
        text = Message(
            "Has {piece} of the other side just rushed two forward, past a {cell} where {piece} "
            "of yours could have captured it? Then you may still capture it, as if it had gone "
            "only one. You must do so straight away: a turn later the chance is gone.",
            piece=kind_names(definition, kinds),
            cell=cell_word(definition),
        )
        yield Topic("en-passant", Message("Capturing in passing (en passant)"), [text])


def _shelter(definition: Definition) -> Iterator[Topic]:
    text = [
        Message(
            "Nobody can capture {piece} while it stands on {figure}.",
            piece=kind_names(definition, sorted(figure.shelters)),
            figure=figure.name.definite,
        )
        for code, figure in definition.figures.items()
        if figure.shelters and code in definition.geometry.figures
    ]
    ending, details = definition.ending, []
    if ending.has_mate and any(
        definition.is_king(state) and definition.shelter(state)
        for state in definition.states.values()
    ):
        details.append(
            Message("A king in a safe place is never in check, so it cannot be checkmated there.")
        )
    if text:
        yield Topic("shelter", Message("A safe place"), text, details)


def _rotation(definition: Definition) -> Iterator[Topic]:
    if definition.rotation is None:
        return
    text = Message(
        "First you move. After that you may rotate one piece a quarter, to the left or the "
        "right. It can be the piece that you moved, or another. If you would rather not, "
        "just end your turn."
    )
    detail = Message("You only rotate your own pieces, and only if that changes something.")
    yield Topic("rotation", Message("Rotating"), [text], [detail])
    if any(definition.rotation.half_zone):
        text = Message(
            "A piece that arrives on {zone} may rotate a half instead, so that it looks back.",
            zone=zone_words(definition, definition.rotation.half_zone),
        )
        detail = Message("It must have come from outside that area, in this very turn.")
        yield Topic("half-rotation", Message("Turning right round"), [text], [detail])
    blockable = [kind.number for kind in definition.kinds if kind.blockable]
    if not blockable:
        return
    text = Message(
        "You may also rotate {piece} just an eighth. It is then blocked: it cannot move, but "
        "nobody can capture it either. It stands in the way like a wall.",
        piece=kind_names(definition, blockable),
    )
    detail = Message(
        "Rotate it another eighth in a later turn, and it is free again. After a quarter it is "
        "still blocked. Pieces that jump can jump over it."
    )
    if definition.blocked_screen == BLOCKED_STOPS:
        detail = Message(
            "Rotate it another eighth in a later turn, and it is free again. After a quarter it "
            "is still blocked. Other pieces that jump can still jump over it."
        )
    yield Topic("blocking", Message("Blocking"), [text, *_blocked_screen(definition)], [detail])
    if definition.rotation.release:
        text = Message(
            "Jump over a blocked piece of the other side, and you release it: you rotate it an "
            "eighth, whichever way suits you. After that you may still rotate as usual."
        )
        details = [
            Message("You must release it. Jumping over your own blocked piece does nothing.")
        ]
        if definition.blocked_screen == BLOCKED_IS_PASSED:
            details.append(
                Message("Passing it counts as jumping. If you pass several, you release them all.")
            )
        yield Topic("release", Message("Releasing"), [text], details)


def _blocked_screen(definition: Definition) -> Iterator[Phrase]:
    if definition.blocked_screen == BLOCKED_STOPS:
        yield Message("It even stops a piece that must jump over exactly one piece.")
    elif definition.blocked_screen == BLOCKED_IS_PASSED:
        yield Message(
            "But a piece that must jump over exactly one piece passes it as if it were not there."
        )


def _reserve(definition: Definition) -> Iterator[Topic]:
    if returning := definition.returning:
        text = Message(
            "Captured pieces wait beside the board. Have both players lost {piece} {count} times "
            "or more? Then some come back at once, for both of you: one on each empty {cell} "
            "among {zone}.",
            piece=kind_names(definition, [returning.kind]),
            count=returning.when_both_have,
            cell=cell_word(definition),
            zone=zone_words(definition, returning.zone),
        )
        detail = Message(
            "Only the pieces that are beside the board now count. We look again each time such "
            "a piece is captured, so it can happen more than once. It goes by itself."
        )
        once = [Message("This happens only once in a game.")] if returning.once else []
        if once:
            detail = Message(
                "It goes by itself. If there is no room for any piece at all, we look again the "
                "next time such a piece is captured. As soon as one has come back, it is over "
                "for both players."
            )
        yield Topic("return", Message("Pieces come back"), [text, *once], [detail])
    if put_back := definition.put_back:
        text = Message(
            "When {piece} reaches {goal}, you get a reward: you may put a captured piece back "
            "on {zone}.",
            piece=kind_names(definition, put_back.by),
            goal=zone_words(definition, put_back.on_reaching),
            zone=zone_words(definition, put_back.zone),
        )
        details = [
            Message(
                "It must be one of your own pieces, and the {cell} must be empty. The piece that "
                "earned the reward stays on the board, and can earn it again if it leaves and "
                "comes back.",
                cell=cell_word(definition),
            )
        ]
        if definition.rotation:
            details.append(Message("You choose how the piece faces. Rotating comes after that."))
        yield Topic("put-back", Message("Putting a piece back"), [text], details)
    if give_back := definition.give_back:
        text = Message(
            "When you make capture number {count}, you have to give one of the captured pieces "
            "back to your opponent. You choose which.",
            count=give_back.at_capture,
        )
        detail = Message(
            "You choose straight away, and it happens only once for each player. "
            "If that capture wins the game, you give nothing back."
        )
        yield Topic("give-back", Message("Giving a piece back"), [text], [detail])
        text = Message(
            "Have you been given a piece? Put it on {zone}. That does not cost you your turn. "
            "If there is no room, the piece waits until there is.",
            zone=zone_words(definition, give_back.zone),
        )
        detail = Message(
            "If there is room at the start of your turn, you must place the piece first. "
            "Then you move, with that piece or another."
        )
        yield Topic("waiting", Message("Getting a piece back"), [text], [detail])


def draws(definition: Definition) -> Iterator[Topic]:
    if not definition.ending.no_moves_loses:
        text = Message(
            "It is your turn, you have not lost, but there is no move that you may make. "
            "That is stalemate, and nobody wins."
        )
        yield Topic("stalemate", Message("No move left: stalemate"), [text])
    if definition.ending.weak_material is not None:
        text = Message("If so few pieces are left that nobody can ever give checkmate, it is over.")
        yield Topic("material", Message("Too few pieces"), [text])
    text = Message(
        "When exactly the same position appears for the third time, with the same player to "
        "move, you are going round in circles. The game is drawn."
    )
    yield Topic("repetition", Message("Three times the same"), [text])
    events = [Message("a capture")]
    if any(kind.promotions and not kind.resets_clock for kind in definition.kinds):
        events.append(Message("a promotion"))
    events += [
        Message("a move with {piece}", piece=kind.name.definite)
        for kind in definition.kinds
        if kind.resets_clock
    ]
    text = Message(
        "The game is drawn when both players have made fifty moves in a row without {events}.",
        events=Listing(events, choices=True),
    )
    yield Topic("fifty-moves", Message("Fifty moves"), [text])

"""The ways in which a game is won or drawn."""

from collections.abc import Iterator

from veldheer.guide.content import Topic
from veldheer.guide.wording import grouped, zone_words
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.parts import Declaration

# Unless the definition gives another count.
USUAL_REPETITION = 3


def winning(definition: Definition) -> Iterator[Topic]:
    ending = definition.ending
    king = None if ending.king is None else definition.kinds[ending.king].name.definite
    if king:
        yield from _kings(definition, king)
    if ending.no_moves_loses:
        text = Message(
            "You win when it is your opponent's turn and none of their pieces can move. "
            "So capture their pieces, or let them get stuck."
        )
        if ending.has_check:
            text = Message(
                "You also win when your opponent is not in check, but has no move that is "
                "allowed. So stalemate is not a draw in this game."
            )
        yield Topic("no-moves", Message("Leave them without a move"), [text])
    if ending.perpetual_check_loses:
        text = Message(
            "Has the same position appeared {count} times, and did one player give check with "
            "every move since the first time? Then that player loses. So try something else "
            "before it is too late.",
            count=ending.repetition,
        )
        yield Topic("perpetual-check", Message("Perpetual check loses"), [text])
    if king and ending.declaration:
        yield _declaration(definition, ending.declaration, king)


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
        hand = [Message("Pieces in hand do not count.")] if definition.drop else []
        yield Topic("bare-king", Message("Capture all the others"), [text, *hand], [detail])


def _declaration(definition: Definition, declaration: Declaration, king: Phrase) -> Topic:
    text: list[Phrase] = [
        Message(
            "Does {king} stand on {zone}, without being attacked? Then you may declare in your "
            "turn that you have won.",
            king=king,
            zone=zone_words(definition, declaration.zone),
        )
    ]
    if declaration.pieces:
        text.append(
            Message(
                "You need at least {count} of your other pieces there too.",
                count=declaration.pieces,
            )
        )
    if any(declaration.points):
        text += _points(definition, declaration, king)
    return Topic("declaration", Message("Declaring a win"), text)


def _points(definition: Definition, declaration: Declaration, king: Phrase) -> Iterator[Phrase]:
    yield Message(
        "You also need enough points: {white} at least {first}, and {black} at least {second}.",
        white=definition.sides[WHITE].name,
        black=definition.sides[BLACK].name,
        first=declaration.points[WHITE],
        second=declaration.points[BLACK],
    )
    if definition.drop:
        yield Message("Count your pieces there and those in your hand, but not {king}.", king=king)
    else:
        yield Message("Count your pieces there, but not {king}.", king=king)
    others = [kind for kind in definition.kinds if kind.number != definition.ending.king]
    by_worth = grouped(others, lambda kind: declaration.worth[kind.number])
    worths = [
        Message(
            "{count} for {pieces}",
            count=worth,
            pieces=Listing((kind.name.definite for kind in kinds), choices=True),
        )
        for worth, kinds in by_worth.items()
        if worth != 1
    ]
    if 1 in by_worth:
        worths.append(Message("1 for any other piece") if worths else Message("1 for each piece"))
    if worths:
        yield Message("You get {worths}.", worths=Listing(worths))


def draws(definition: Definition) -> Iterator[Topic]:
    if not definition.ending.no_moves_loses:
        text = Message(
            "It is your turn, you have not lost, but there is no move that you may make. "
            "That is stalemate, and nobody wins."
        )
        yield Topic("stalemate", Message("No move left: stalemate"), [text])
    if definition.ending.weak_material is not None:
        text = Message("If so few pieces are left that nobody can ever give checkmate, it is over.")
        if not definition.ending.has_mate:
            text = Message("If so few pieces are left that nobody can ever win, it is over.")
        yield Topic("material", Message("Too few pieces"), [text])
    yield _repetition(definition)
    if definition.ending.has_fifty_moves:
        yield _fifty_moves(definition)


def _repetition(definition: Definition) -> Topic:
    title = Message("Three times the same")
    text = Message(
        "When exactly the same position appears for the third time, with the same player to "
        "move, you are going round in circles. The game is drawn."
    )
    if (count := definition.ending.repetition) not in (None, USUAL_REPETITION):
        title = Message("The same position {count} times", count=count)
        text = Message(
            "When exactly the same position has appeared {count} times, with the same player to "
            "move, you are going round in circles. The game is drawn.",
            count=count,
        )
    details = []
    if definition.drop:
        details.append(Message("The pieces in hand must be the same too."))
    if definition.ending.perpetual_check_loses:
        details.append(Message("But a player who gave check all that time loses."))
    return Topic("repetition", title, [text], details)


def _fifty_moves(definition: Definition) -> Topic:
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
    return Topic("fifty-moves", Message("Fifty moves"), [text])

"""The special rules that a definition's parts bring with them."""

from collections.abc import Iterator

from veldheer.board.games import Rules, loaded_game
from veldheer.guide.content import Topic
from veldheer.guide.drops import drops
from veldheer.guide.promotion import promotion
from veldheer.guide.wording import cell_word, kind_names, zone_words
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.parts import BLOCKED_IS_PASSED, BLOCKED_STOPS, LONG, SHORT
from veldheer.rules.passing import STRAIGHT, double_steps


def special(rules: Rules, *, is_on_screen: bool = True) -> Iterator[Topic]:
    definition = loaded_game(rules).definition
    yield from _shuffle(definition)
    yield from _castling(definition, rules.start_fen().split()[2], is_on_screen)
    for part in (promotion, _en_passant, _shelter, _rotation, _reserve, drops):
        yield from part(definition)


def _shuffle(definition: Definition) -> Iterator[Topic]:
    if definition.shuffle:
        text = Message(
            "Before the game, the pieces on the back row are shuffled, in one of {count} ways. "
            "Both players get the same order, so it stays fair.",
            count=definition.shuffle.start_count,
        )
        yield Topic("shuffle", Message("A shuffled start"), [text])


def _castling(definition: Definition, rights: str, is_on_screen: bool) -> Iterator[Topic]:
    castling, names = definition.castling, definition.geometry.names
    if castling is None or definition.ending.king is None:
        return
    king = kind_names(definition, [definition.ending.king])
    partner = kind_names(definition, [castling.partner])
    color = BLACK if rights.islower() else WHITE
    text = [
        Message(
            "Once in a game you may move {king} and {partner} together. For {side} they end on "
            "{short} (castling short) or on {long} (castling long).",
            king=king,
            partner=partner,
            side=definition.sides[color].name,
            short=Listing(names[to[2 * color + SHORT]] for to in castling[1:3]),
            long=Listing(names[to[2 * color + LONG]] for to in castling[1:3]),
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
    if rights.islower() or rights.isupper():
        text.append(Message("The other side cannot castle."))
    else:
        text.append(Message("The other side does the same on its own back row."))
    if castling.from_any_file and is_on_screen:
        text.append(Message("To castle, move {king} onto {partner}.", king=king, partner=partner))
    yield Topic("castling", Message("Castling"), text)


def _en_passant(definition: Definition) -> Iterator[Topic]:
    if kinds := [kind.number for kind in definition.kinds if kind.en_passant]:
        text = Message(
            "Has {piece} of the other side just rushed two forward, past a {cell} where {piece} "
            "of yours could have captured it? Then you may still capture it, as if it had gone "
            "only one. You must do so straight away: a turn later the chance is gone.",
            piece=kind_names(definition, kinds),
            cell=cell_word(definition),
        )
        texts: list[Phrase] = [text]
        steps = (step for s in definition.states.values() for step in double_steps(definition, s))
        if any(step.slant != STRAIGHT for step in steps):
            diagonal = Message(
                "Two diagonally forward counts too. You capture on the {cell} in between.",
                cell=cell_word(definition),
            )
            texts.append(diagonal)
        yield Topic("en-passant", Message("Capturing in passing (en passant)"), texts)


def _shelter(definition: Definition) -> Iterator[Topic]:
    # By whom they shelter, and then by name, which figures may share.
    places: dict[frozenset[int], dict[str, Phrase]] = {}
    for code, figure in definition.figures.items():
        if figure.shelters and code in definition.geometry.figures:
            names = places.setdefault(frozenset(figure.shelters), {})
            names[str(figure.name)] = figure.name.definite
    text = [
        Message(
            "Nobody can capture {piece} while it stands on {figure}.",
            piece=kind_names(definition, sorted(sheltered)),
            figure=Listing(names.values(), choices=True),
        )
        for sheltered, names in places.items()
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

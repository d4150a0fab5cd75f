"""Checks on a definition as a whole.

The core promises that every step it offers extends to a legal turn, that each turn has one
text, and that every position of play has a FEN. Combinations that would break that are refused.
"""

from collections.abc import Iterable, Iterator, Sequence

from veldheer.i18n import Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.fault import DefinitionFault, KeyPath
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.limits import MAX_RELEASES
from veldheer.rules.parts import BLOCKED_IS_PASSED, BLOCKED_SERVES
from veldheer.rules.pieces import NOTATION_LANGUAGES, Kind

# In a FEN's castling rights, K cannot also mean the k-file.
_FILES_BEFORE_K = 10

# Each with the cells that it is about, if any.
Faults = Iterator[tuple[KeyPath, Phrase, *tuple[str, ...]]]


def check_definition(definition: Definition) -> None:
    for faults in (
        _king(definition),
        _combinations(definition),
        _letters(definition),
        _promotions(definition),
        _turned_kinds(definition),
        _drop_limits(definition),
        _drop_mates(definition),
        _repetition(definition),
        _sources_of_movement(definition),
        _castling(definition),
        _en_passant(definition),
        _releases(definition),
    ):
        for path, cause, *cells in faults:
            raise DefinitionFault(path, cause, cells=cells)


def _king(definition: Definition) -> Faults:
    ending = definition.ending
    if ending.king is None:
        if ending.bare_king or ending.weak_material is not None or ending.declaration:
            yield ("ending",), Message('this ending needs a king, such as king = "K"')
        if not ending.no_moves_loses:
            yield ("ending",), Message('nobody can win: name a king, or set no_moves = "loss"')
        return
    if definition.returning and definition.returning.kind == ending.king:
        yield ("reserve", "return", "piece"), Message("a captured king never comes back")
    for kind in definition.kinds:
        if ending.king in kind.promotions or (kind.number == ending.king and kind.promotions):
            cause = Message("a king does not promote, and nothing promotes to a king")
            yield ("pieces", kind.letter, "promotion"), cause
        if kind.number == ending.king and kind.en_passant:
            yield ("pieces", kind.letter, "en_passant"), Message("a king has no en passant")


def _combinations(definition: Definition) -> Faults:
    ending, rotation = definition.ending, definition.rotation
    king = None if ending.king is None else definition.kinds[ending.king]
    passing = next((kind for kind in definition.kinds if kind.en_passant), None)
    used: dict[str, KeyPath | None] = {
        "mate": ("ending", "win_by") if ending.has_mate else None,
        "castling": ("castling",) if definition.castling else None,
        "rotation": ("rotation",) if rotation else None,
        "release": ("rotation", "release") if rotation and rotation.release else None,
        "blockable king": ("rotation", "blockable") if king and king.blockable else None,
        "blocked_screen": (
            None if definition.blocked_screen == BLOCKED_SERVES else ("rotation", "blocked_screen")
        ),
        "return": ("reserve", "return") if definition.returning else None,
        "put_back": ("reserve", "put_back") if definition.put_back else None,
        "give_back": ("reserve", "give_back") if definition.give_back else None,
        "drop": ("reserve", "drop") if definition.drop else None,
        "declaration": ("ending", "declaration") if ending.declaration else None,
        "en_passant": ("pieces", passing.letter, "en_passant") if passing else None,
        "insufficient_material": (
            None if ending.weak_material is None else ("ending", "insufficient_material")
        ),
    }
    comebacks = ("return", "put_back", "give_back")
    conflicts = (
        (
            "mate",
            ("release", "blockable king", "blocked_screen", "put_back", "give_back"),
            Message("a later step could change whether the king is attacked"),
        ),
        ("castling", ("rotation",), Message("a rotated piece would keep its castling right")),
        ("castling", ("give_back",), Message("both use the third field of the FEN")),
        ("return", ("give_back",), Message("the piece to give could have returned already")),
        (
            "en_passant",
            ("rotation", *comebacks),
            Message("the cells of the double step could change before the reply"),
        ),
        ("insufficient_material", (*comebacks, "drop"), Message("captured pieces can come back")),
        ("drop", comebacks, Message("a captured piece belongs to one side only")),
        ("drop", ("rotation",), Message("a drop is a whole turn")),
        (
            "declaration",
            ("rotation", "put_back", "give_back"),
            Message("a declaration is a whole turn"),
        ),
    )
    for first, others, reason in conflicts:
        for other in others:
            if used[first] and (path := used[other]):
                yield (
                    path,
                    Message(
                        "{first} cannot be combined with {second}: {reason}",
                        first=other,
                        second=first,
                        reason=reason,
                    ),
                )


def _letters(definition: Definition) -> Faults:
    unlettered = [kind for kind in definition.kinds if kind.unlettered]
    if len(unlettered) > 1:
        path = ("pieces", unlettered[1].letter, "unlettered")
        yield path, Message("only one kind of piece can go without a letter")
    if unlettered and definition.has_turned_kinds:
        cause = Message("where pieces are turned over, every piece needs its letter")
        yield ("pieces", unlettered[0].letter, "unlettered"), cause
    for language in NOTATION_LANGUAGES:
        owners: dict[str, str] = {}
        for kind in (kind for kind in definition.kinds if not kind.is_turned):
            letter = kind.letters[language]
            if owners.setdefault(letter, kind.letter) != kind.letter:
                cause = Message(
                    "the pieces {first} and {second} are both written {letter} in {language}",
                    first=owners[letter],
                    second=kind.letter,
                    letter=letter,
                    language=language,
                )
                blamed = owners[letter] if letter == kind.letter else kind.letter
                yield ("pieces", blamed, "letter"), cause
    if definition.give_back and "G" in definition.kind_lettered:
        cause = Message("with give_back, the FEN needs the letter G; choose another for this piece")
        yield ("pieces", "G"), cause


def _promotions(definition: Definition) -> Faults:
    for kind in definition.kinds:
        if kind.promotes_on_leaving and not kind.promotion_is_optional:
            cause = Message("on_leaving needs optional = true")
            yield ("pieces", kind.letter, "promotion"), cause
        ends = [_promotion_cells(definition, kind, color) for color in (WHITE, BLACK)]
        for promoted in (definition.kinds[number] for number in kind.promotions):
            white, black = (ends[color] & promoted.barred(color) for color in (WHITE, BLACK))
            if cells := [definition.geometry.names[cell] for cell in cells_in(white | black)]:
                cause = Message(
                    "the piece {letter} may not stand where this promotion can end",
                    letter=promoted.letter,
                )
                yield ("pieces", kind.letter, "promotion"), cause, *cells


def _promotion_cells(definition: Definition, kind: Kind, color: int) -> int:
    """Where a move that promotes can end."""
    cells = zone = kind.promotion_zone[color]
    for number, state in definition.states.items() if kind.promotes_on_leaving else ():
        for origin in cells_in(zone) if state.kind is kind and state.color == color else ():
            cells |= definition.reach[number][origin].targets
    return cells


def _turned_kinds(definition: Definition) -> Faults:
    for kind in definition.kinds:
        if kind.is_turned and definition.kind_lettered[kind.base].number == definition.ending.king:
            cause = Message("a king does not promote, and nothing promotes to a king")
            yield ("pieces", kind.letter), cause
        for promoted in (definition.kinds[number] for number in kind.promotions):
            if promoted.is_turned and promoted.base != kind.letter:
                cause = Message(
                    "only {base} can promote to {letter}",
                    base=promoted.base,
                    letter=promoted.letter,
                )
                yield ("pieces", kind.letter, "promotion"), cause


def _drop_limits(definition: Definition) -> Faults:
    if not (drop := definition.drop):
        return
    for key, numbers in (("one_per_file", drop.one_per_file), ("never_mates", drop.never_mates)):
        for kind in (definition.kinds[number] for number in numbers):
            if kind.is_turned:
                cause = Message(
                    "{letter} is never dropped: once captured, it is {base}",
                    letter=kind.letter,
                    base=kind.base,
                )
                yield ("reserve", "drop", key), cause


def _drop_mates(definition: Definition) -> Faults:
    """If another drop could parry the check, whether it is mate might never be settled."""
    if not (definition.drop and definition.drop.never_mates):
        return
    path = ("reserve", "drop", "never_mates")
    if not definition.ending.has_check:
        yield path, Message('{key} needs win_by = "mate"', key="never_mates")
    for number, state in definition.states.items():
        is_limited = state.kind.number in definition.drop.never_mates
        for reach in definition.reach[number]:
            if is_limited and reach.captures != reach.leap_captures:
                yield path, Message("a piece in never_mates must capture by single steps or leaps")
            if reach.screen_captures:
                yield path, Message("never_mates does not go with captures over one piece")


def _repetition(definition: Definition) -> Faults:
    ending, path = definition.ending, ("ending", "perpetual_check")
    if ending.perpetual_check_loses and not ending.has_check:
        yield path, Message('{key} needs win_by = "mate"', key="perpetual_check")
    if ending.perpetual_check_loses and not ending.repetition:
        yield path, Message("perpetual_check needs a count, such as repetition = 4")


def _sources_of_movement(definition: Definition) -> Faults:
    """A piece that takes its moves from the board needs a board that has some to give."""
    cells = range(len(definition.geometry.names))
    figures = [figure for figure in map(definition.figure_on, cells) if figure]
    for kind in definition.kinds:
        if not kind.movements and not kind.moves_as_figure:
            yield ("pieces", kind.letter), Message("this piece has no moves")
        if kind.moves_as_figure and not any(figure.movements for figure in figures):
            cause = Message("this piece moves as the figures, but no figure on the board has moves")
            yield ("pieces", kind.letter, "moves_as_figure"), cause
        follows_arrows = any(movement.follows_arrows for movement in kind.movements)
        if follows_arrows and not any(figure.arrows for figure in figures):
            cause = Message("this piece follows the arrows, but the board has none")
            yield ("pieces", kind.letter, "moves"), cause


def _castling(definition: Definition) -> Faults:
    castling, geometry, king = definition.castling, definition.geometry, definition.ending.king
    if castling is None:
        return
    if king is None or castling.partner == king:
        yield ("castling", "partner"), Message("castling needs a king and another kind of piece")
        return
    if castling.from_any_file and geometry.width > _FILES_BEFORE_K:
        cause = Message("from_any_file needs a board of at most {most} files", most=_FILES_BEFORE_K)
        yield ("castling", "from_any_file"), cause
    if definition.shuffle and not castling.from_any_file:
        yield ("castling",), Message("with a shuffled start, castling needs from_any_file = true")
    for right, (king_target, partner_target) in enumerate(
        zip(castling.king_targets, castling.partner_targets, strict=True)
    ):
        color, path = right // 2, ("castling", "long" if right % 2 else "short")
        rank = geometry.own_rank(color, 0)
        if geometry.height < 2 or geometry.rays[rank[0]][2] != rank[1:]:
            cause = Message("castling needs an unbroken first rank for each side")
            yield ("castling",), cause, *(geometry.names[cell] for cell in rank)
        if king_target == partner_target:
            cause = Message("the king and its partner cannot end on the same cell")
            yield path, cause, geometry.names[king_target]
        if castling.king_targets[right ^ 1] == king_target:
            cause = Message("short and long castling must bring the king to different cells")
            yield path, cause, geometry.names[king_target]
        for kind, target in ((king, king_target), (castling.partner, partner_target)):
            if definition.kinds[kind].barred(color) >> target & 1:
                cause = Message(
                    "{piece} can never stand on {cell}",
                    piece=definition.kinds[kind].name.definite,
                    cell=geometry.names[target],
                )
                yield path, cause, geometry.names[target]


def _en_passant(definition: Definition) -> Faults:
    for number, state in definition.states.items():
        if state.kind.en_passant and any(
            reach.moves & reach.captures or reach.captures != reach.leap_captures
            for reach in definition.reach[number]
        ):
            cause = Message(
                "a piece with en passant must capture by single steps or leaps, "
                "and never where it can also move"
            )
            yield ("pieces", state.kind.letter, "en_passant"), cause


def _releases(definition: Definition) -> Faults:
    if not (definition.rotation and definition.rotation.release):
        return
    for number, state in definition.states.items():
        for cell, reach in enumerate(definition.reach[number]):
            rays = definition.geometry.rays[cell]
            if _passes_more(rays, reach.leap_moves | reach.leap_captures, MAX_RELEASES):
                cause = Message(
                    "with release, a jump may pass at most {most} cells", most=MAX_RELEASES
                )
                yield ("pieces", state.kind.letter), cause, definition.geometry.names[cell]
            # One of the cells passed holds the screen, which is not released.
            if definition.blocked_screen == BLOCKED_IS_PASSED and _passes_more(
                rays, reach.screened, MAX_RELEASES + 1
            ):
                cause = Message(
                    'with release and blocked_screen = "pass", a move over one piece may go '
                    "at most {most} cells; give the piece {letter} a shorter distance",
                    most=MAX_RELEASES + 2,
                    letter=state.kind.letter,
                )
                yield ("rotation", "blocked_screen"), cause


def _passes_more(rays: Iterable[Sequence[int]], targets: int, most: int) -> bool:
    """Whether the way to any of the targets passes more than so many cells."""
    return any(targets >> cell & 1 for ray in rays for cell in ray[most + 1 :])

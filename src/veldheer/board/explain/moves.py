"""Why a move is illegal, when it is the moment to move. The parts add their own reasons."""

from veldheer.board.explain.scene import first_answer
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.pieces import Kind
from veldheer.rules.reach import BLOCKED_SERVES
from veldheer.rules.scene import Attempt, Scene

DIRECTION_NAMES = (
    Message("north"),
    Message("north-east"),
    Message("east"),
    Message("south-east"),
    Message("south"),
    Message("south-west"),
    Message("west"),
    Message("north-west"),
)


def move_reason(scene: Scene, origin: int, target: int, promotion: Kind | None) -> Phrase:
    if reason := scene.not_own_piece(origin):
        return reason
    if origin == target:
        return Message("a piece must leave its cell")
    move = Attempt("move", origin, target, promotion)
    return (
        first_answer(scene, lambda part: part.step_refusal(scene, move))
        or _shape_reason(scene, origin, target)
        or _obstacle_reason(scene, move)
        or first_answer(scene, lambda part: part.arrival_refusal(scene, move))
        or _no_promotion_reason(scene, move)
        or _check_reason(scene, move)
    )


def _shape_reason(scene: Scene, origin: int, target: int) -> Phrase | None:
    """Why the piece could not go there even on an empty board."""
    definition, geometry = scene.definition, scene.definition.geometry
    targets, kind = scene.reach(origin).targets, scene.state_on(origin).kind
    if targets >> target & 1:
        return None
    figure, direction = definition.figure_on(origin), geometry.direction(origin, target)
    values = {"piece": scene.piece(origin), "cell": scene.name(origin), "to": scene.name(target)}
    if kind.moves_as_figure and figure and figure.movements:
        return Message(
            "a piece on {cell} moves as {figure} printed there, which cannot go to {to}",
            figure=figure.name.definite,
            **values,
        )
    follows_arrows = any(movement.follows_arrows for movement in kind.movements)
    if follows_arrows and figure and 0 < len(figure.arrows) < 8 and direction not in figure.arrows:
        ways = Listing(DIRECTION_NAMES[arrow] for arrow in sorted(figure.arrows))
        return Message("the arrows on {cell} point only {ways}", ways=ways, **values)
    if direction is None and (follows_arrows or not geometry.is_grid):
        return Message("no straight line runs from {cell} to {to}", **values)
    ray = [] if direction is None else geometry.rays[origin][direction]
    if stops := [scene.name(cell) for cell in ray if targets >> cell & 1]:
        return Message(
            "in that direction {piece} can only go to {stops}",
            stops=Listing(stops, choices=True),
            **values,
        )
    facing = scene.state_on(origin).facing
    arrows = {way for movement in kind.movements for way in movement.directions(facing, facing)}
    if definition.has_facings and arrows and direction not in arrows:
        ways = Listing(DIRECTION_NAMES[arrow] for arrow in sorted(arrows))
        return Message("{piece} points only {ways}", ways=ways, **values)
    return Message("{piece} does not move that way, so it cannot go to {to}", **values)


def _obstacle_reason(scene: Scene, move: Attempt) -> Phrase | None:
    origin, target = move.origin, move.cell
    reach, cells, piece = scene.reach(origin), scene.cells, scene.piece(origin)
    if scene.is_own(target):
        return Message("{piece} is your own", piece=scene.piece(target))
    if cells[target] or scene.victim(move) != target:
        leaps, slides, screened = reach.leap_captures, reach.slide_captures, reach.screen_captures
        if not reach.captures >> target & 1:
            return Message(
                "{obstacle} is in the way, and {piece} cannot capture in that direction",
                obstacle=scene.piece(target),
                piece=piece,
            )
    else:
        leaps, slides, screened = reach.leap_moves, reach.slide_moves, reach.screen_moves
        if not reach.moves >> target & 1:
            return Message(
                "{piece} goes to {cell} only to capture, and nothing stands there",
                piece=piece,
                cell=scene.name(target),
            )
    in_the_way = [cell for cell in scene.definition.geometry.between(origin, target) if cells[cell]]
    if (leaps if in_the_way else leaps | slides) >> target & 1:
        return None
    if not screened >> target & 1:
        return Message("{piece} is in the way", piece=scene.piece(in_the_way[0]))
    return _screen_reason(scene, origin, in_the_way)


def _screen_reason(scene: Scene, origin: int, in_the_way: list[int]) -> Phrase | None:
    """Why a move over one piece cannot pass the pieces on these cells."""
    if reason := first_answer(scene, lambda part: part.jump_refusal(scene, origin, in_the_way)):
        return reason
    all_count, piece = scene.definition.blocked_screen == BLOCKED_SERVES, scene.piece(origin)
    count = sum(all_count or not scene.state_on(cell).is_blocked for cell in in_the_way)
    if count > 1:
        return Message(
            "{piece} must jump exactly one piece, and would jump {count}", piece=piece, count=count
        )
    if count == 0:
        return Message("{piece} must jump exactly one piece, and there is none", piece=piece)
    return None


def _no_promotion_reason(scene: Scene, move: Attempt) -> Phrase | None:
    kind = scene.state_on(move.origin).kind
    if move.kind is None or kind.may_promote(scene.color, move.origin, move.cell):
        return None
    piece, cell = kind.name.definite, scene.name(move.cell)
    return Message("{piece} does not promote on {cell}", piece=piece, cell=cell)


def _check_reason(scene: Scene, move: Attempt) -> Phrase:
    origin, target, cells, king = move.origin, move.cell, scene.cells, scene.king
    changes = {scene.victim(move): 0} | {origin: 0, target: cells[origin]}
    after = [] if king is None else scene.attackers(target if king == origin else king, changes)
    if king is None or not after:
        return Message("your king would be in check")
    if king == origin:
        return Message(
            "the king would stand on {cell}, which {attacker} attacks",
            cell=scene.name(target),
            attacker=scene.piece(after[0]),
        )
    return scene.check_from(king, after[0])

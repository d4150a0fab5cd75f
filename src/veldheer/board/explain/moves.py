"""Why a move is illegal, when it is the moment to move."""

from veldheer.board.explain.scene import Scene
from veldheer.board.fen.en_passant import fitting_double_steps
from veldheer.board.fen.pieces import king_cell
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.parts.castling import LONG, SHORT, Castling
from veldheer.rules.pieces import Kind
from veldheer.rules.reach import BLOCKED_SERVES, BLOCKED_STOPS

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
    if (wing := _castling_wing(scene, origin, target)) is not None and not promotion:
        return castling_reason(scene, wing)
    if origin == target:
        return Message("a piece must leave its cell")
    if scene.state_on(origin).is_blocked:
        return Message("{piece} is blocked, and cannot move", piece=scene.piece(origin))
    return (
        _shape_reason(scene, origin, target)
        or _obstacle_reason(scene, origin, target)
        or _promotion_reason(scene, origin, target, promotion)
        or _check_reason(scene, origin, target)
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


def _obstacle_reason(scene: Scene, origin: int, target: int) -> Phrase | None:
    reach, cells, piece = scene.reach(origin), scene.setup.cells, scene.piece(origin)
    if scene.is_own(target):
        return Message("{piece} is your own", piece=scene.piece(target))
    if cells[target] or _is_en_passant(scene, origin, target):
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
            return _no_capture_reason(scene, origin, target)
    in_the_way = [cell for cell in scene.definition.geometry.between(origin, target) if cells[cell]]
    if not (leaps if in_the_way else leaps | slides) >> target & 1:
        if not screened >> target & 1:
            return Message("{piece} is in the way", piece=scene.piece(in_the_way[0]))
        if reason := _screen_reason(scene, piece, in_the_way):
            return reason
    return _shelter_reason(scene, _victim(scene, origin, target))


def _screen_reason(scene: Scene, piece: Phrase, in_the_way: list[int]) -> Phrase | None:
    """Why a move over one piece cannot pass the pieces on these cells."""
    ruling = scene.definition.blocked_screen
    unfit = [c for c in in_the_way if ruling != BLOCKED_SERVES and scene.state_on(c).is_blocked]
    count = len(in_the_way) - len(unfit)
    if unfit and ruling == BLOCKED_STOPS:
        return Message(
            "{obstacle} is blocked, and {piece} cannot jump a blocked piece",
            obstacle=scene.piece(unfit[0]),
            piece=piece,
        )
    if count == 1:
        return None
    if count:
        return Message(
            "{piece} must jump exactly one piece, and would jump {count}", piece=piece, count=count
        )
    if unfit:
        return Message(
            "{piece} must jump exactly one piece, and {obstacle} does not count: it is blocked",
            piece=piece,
            obstacle=scene.piece(unfit[0]),
        )
    return Message("{piece} must jump exactly one piece, and there is none", piece=piece)


def _victim(scene: Scene, origin: int, target: int) -> int:
    passer = scene.progress.passer
    return passer if passer is not None and _is_en_passant(scene, origin, target) else target


def _shelter_reason(scene: Scene, target: int) -> Phrase | None:
    if not scene.setup.cells[target]:
        return None
    victim, figure = scene.state_on(target), scene.definition.figure_on(target)
    if victim.is_blocked:
        return Message("{piece} is blocked, and cannot be captured", piece=scene.piece(target))
    if figure and victim.kind.number in figure.shelters:
        return Message(
            "{piece} stands on {figure}, and cannot be captured there",
            piece=scene.piece(target),
            figure=figure.name.definite,
        )
    return None


def _is_en_passant(scene: Scene, origin: int, target: int) -> bool:
    return (
        scene.state_on(origin).kind.en_passant
        and target == scene.progress.passed
        and bool(scene.reach(origin).captures >> target & 1)
    )


def _no_capture_reason(scene: Scene, origin: int, target: int) -> Phrase:
    steps = fitting_double_steps(scene.definition, scene.setup.cells, target, 1 - scene.color)
    if steps and scene.state_on(origin).kind.en_passant:
        return Message(
            "{piece} can be captured en passant only straight after a double step, "
            "and only if that leaves your king safe",
            piece=scene.piece(steps[0].target),
        )
    return Message(
        "{piece} goes to {cell} only to capture, and nothing stands there",
        piece=scene.piece(origin),
        cell=scene.name(target),
    )


def _promotion_reason(scene: Scene, origin: int, target: int, chosen: Kind | None) -> Phrase | None:
    kind = scene.state_on(origin).kind
    values = {"piece": kind.name.definite, "cell": scene.name(target)}
    if not kind.may_promote(scene.color, origin, target):
        return Message("{piece} does not promote on {cell}", **values) if chosen else None
    must_promote = kind.barred(scene.color) >> target & 1
    is_allowed = chosen.number in kind.promotions if chosen else not must_promote
    if is_allowed:
        return None
    kinds = Listing((scene.definition.kinds[k].name for k in kind.promotions), choices=True)
    if not must_promote:
        return Message("{piece} can only promote to {kinds}", kinds=kinds, **values)
    if (
        not chosen
        and kind.promotion_is_optional
        and scene.is_dead_end(scene.state_on(origin), target)
    ):
        return Message("on {cell} {piece} could never move again, so it must promote", **values)
    return Message("on {cell} {piece} must promote; choose {kinds}", kinds=kinds, **values)


def _check_reason(scene: Scene, origin: int, target: int) -> Phrase:
    cells = scene.setup.cells
    king = king_cell(scene.definition, cells, scene.color)
    changes = {_victim(scene, origin, target): 0} | {origin: 0, target: cells[origin]}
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


def _castling_wing(scene: Scene, origin: int, target: int) -> int | None:
    """The wing, if the move can only be meant as castling."""
    definition, castling = scene.definition, scene.definition.part(Castling)
    rank = definition.geometry.own_rank(scene.color, 0)
    if not (
        castling and definition.is_king(scene.state_on(origin)) and {origin, target} <= {*rank}
    ):
        return None
    wing = SHORT if target > origin else LONG
    right = 2 * scene.color + wing
    has_right = scene.setup.castling[right] is not None
    onto_partner = scene.is_own(target) and scene.state_on(target).kind.number == castling.partner
    onto_partner &= scene.setup.castling[right] in (None, target)
    is_plain = origin == target or scene.reach(origin).targets >> target & 1
    to_end = target == castling.king_targets[right] and not is_plain
    to_end &= has_right or abs(target - origin) == 2
    if castling.from_any_file:
        return wing if onto_partner or (to_end and has_right) else None
    return wing if to_end or (onto_partner and not is_plain) else None


def castling_reason(scene: Scene, wing: int) -> Phrase:
    definition, castling, cells = (
        scene.definition,
        scene.definition.part(Castling),
        scene.setup.cells,
    )
    king = king_cell(definition, cells, scene.color)
    if castling is None or king is None:
        return Message("this game has no castling")
    right = 2 * scene.color + wing
    partner = scene.setup.castling[right]
    if partner is None:
        return _lost_right_reason(scene, right, definition.kinds[castling.partner])
    king_target, partner_target = castling.king_targets[right], castling.partner_targets[right]
    crossed = definition.geometry.between(king, king_target)
    needed = [*crossed, king_target, *definition.geometry.between(partner, partner_target)]
    for cell in (*definition.geometry.between(king, partner), *needed, partner_target):
        if cells[cell] and cell not in (king, partner):
            return Message("{piece} is in the way", piece=scene.piece(cell))
    spelling = Message(
        "write castling as {san} or {turn}",
        san="O-O-O" if wing == LONG else "O-O",
        turn=scene.name(king) + scene.name(partner if castling.from_any_file else king_target),
    )
    if not definition.has_check:
        return spelling
    if attackers := scene.attackers(king, {}):
        return Message(
            "the king cannot castle while it is in check from {attacker}",
            attacker=scene.piece(attackers[0]),
        )
    for cell in crossed:
        if attackers := scene.attackers(cell, {king: 0, cell: cells[king]}):
            return Message(
                "the king would cross {cell}, which {attacker} attacks",
                cell=scene.name(cell),
                attacker=scene.piece(attackers[0]),
            )
    after = {king: 0, partner: 0} | {king_target: cells[king], partner_target: cells[partner]}
    if attackers := scene.attackers(king_target, after):
        return Message(
            "the king would end in check on {cell}, which {attacker} attacks",
            cell=scene.name(king_target),
            attacker=scene.piece(attackers[0]),
        )
    return spelling


def _lost_right_reason(scene: Scene, right: int, partner: Kind) -> Phrase:
    name, state = partner.name.definite, scene.progress.rights_lost_by[right]
    if state is None:
        return Message(
            "the king or {partner} has moved, so castling on that side is over", partner=name
        )
    mover = scene.definition.states[state]
    if mover.color != scene.color:
        return Message("{partner} on that side has been captured", partner=name)
    if scene.definition.is_king(mover):
        return Message("the king has moved, so it can no longer castle")
    return Message("{partner} on that side has moved, so castling there is over", partner=name)

"""Why a side cannot castle now."""

from typing import TYPE_CHECKING

from veldheer.i18n import Message, Phrase
from veldheer.rules.geometry import BLACK
from veldheer.rules.parts.castling.rights import LONG, SHORT
from veldheer.rules.parts.drop import Drop
from veldheer.rules.pieces import Kind
from veldheer.rules.scene import Attempt, Scene

if TYPE_CHECKING:
    from veldheer.rules.parts.castling import Castling


def wing_meant(castling: "Castling", scene: Scene, origin: int, target: int) -> int | None:
    """The wing, if the move can only be meant as castling."""
    rank = castling.ranks[scene.color]
    if origin != castling.castler_cell(scene.cells, scene.color) or not {origin, target} <= {*rank}:
        return None
    wing = SHORT if target > origin else LONG
    right = 2 * scene.color + wing
    has_right = scene.castling[right] is not None
    onto_partner = scene.is_own(target) and scene.state_on(target).kind.number in castling.partners
    onto_partner &= scene.castling[right] in (None, target)
    is_plain = origin == target or scene.reach(origin).targets >> target & 1
    to_end = target == castling.king_targets[right] and not is_plain
    is_at_home = origin == castling.castler_homes[scene.color]
    to_end &= has_right or is_at_home or abs(target - origin) == 2
    if castling.from_any_file:
        return wing if onto_partner or (to_end and has_right) else None
    return wing if to_end or (onto_partner and not is_plain) else None


def wing_refusal(castling: "Castling", scene: Scene, king: int, wing: int) -> Phrase:
    definition, cells = castling.definition, scene.cells
    if (drop := definition.part(Drop)) and (reason := drop.move_refusal(scene)):
        return reason
    right = 2 * scene.color + wing
    partner = scene.castling[right]
    if partner is None:
        return _lost_right_reason(castling, scene, king, right)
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
    after = {king: 0, partner: 0} | {king_target: cells[king], partner_target: cells[partner]}
    attempt = Attempt("castle", king, king_target, None)
    last_reason = scene.safety_refusal(scene.board_with(after), attempt) or spelling
    if not definition.has_check:
        return last_reason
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
    if attackers := scene.attackers(king_target, after):
        return Message(
            "the king would end in check on {cell}, which {attacker} attacks",
            cell=scene.name(king_target),
            attacker=scene.piece(attackers[0]),
        )
    return last_reason


def _no_right_reason(
    castling: "Castling", scene: Scene, king: int, wing: int, partner: Kind
) -> Phrase:
    """For a right that the first position did not have."""
    field = scene.definition.start.split()[2]
    given = {letter.upper() for letter in field if letter.islower() == (scene.color == BLACK)}
    if given <= {"-", "Q" if wing == SHORT else "K"} and not castling.after_drops:
        return Message("in this game you cannot castle on that side")
    rank = castling.ranks[scene.color]
    beside = (cell for cell in rank if (cell < king) == (wing == LONG) and scene.is_own(cell))
    if all(scene.state_on(cell).kind.number not in castling.partners for cell in beside):
        return Message("you have no {kind} on that side to castle with", kind=partner.name)
    return Message(
        "the king or {partner} has moved, so castling on that side is over",
        partner=partner.name.definite,
    )


def _lost_right_reason(castling: "Castling", scene: Scene, king: int, right: int) -> Phrase:
    partner = castling.usual_partner(right)
    name, state = partner.name.definite, scene.rights_lost_by[right]
    if state is None:
        return _no_right_reason(castling, scene, king, right % 2, partner)
    mover = scene.definition.states[state]
    if mover.color != scene.color:
        return Message("{partner} on that side has been captured", partner=name)
    if mover.kind is castling.castler:
        return Message("the king has moved, so it can no longer castle")
    return Message("{partner} on that side has moved, so castling there is over", partner=name)

"""Why a drop or a declaration is refused: the two steps that can stand in for a move."""

from veldheer.board.explain.scene import Scene
from veldheer.board.fen.pieces import king_cell
from veldheer.core.setup import declaration_counts
from veldheer.i18n import Message, Phrase
from veldheer.rules.parts.declaration import Declaration
from veldheer.rules.parts.drop import Drop
from veldheer.rules.pieces import Kind


def drop_reason(scene: Scene, kind: Kind, cell: int) -> Phrase:
    definition, cells, drop = scene.definition, scene.setup.cells, scene.definition.part(Drop)
    assert drop
    state, points = definition.upright(scene.color, kind.number), definition.geometry.points
    values = {"piece": kind.name.definite, "kind": kind.name, "cell": scene.name(cell)}
    if kind not in scene.captured(scene.color):
        return Message("you have no {kind} in hand", **values)
    if cells[cell]:
        return Message("{cell} is not empty", **values)
    is_barred = kind.barred(scene.color) >> cell & 1
    if is_barred and scene.is_dead_end(state, cell):
        return Message("on {cell} {piece} could never move again", **values)
    if is_barred or not drop.zone[scene.color] >> cell & 1:
        return Message("{piece} cannot be placed on {cell}", **values)
    for other, number in enumerate(cells) if kind.number in drop.one_per_file else ():
        if number == state.number and points[other][0] == points[cell][0]:
            return Message("{piece} already stands on that file", piece=scene.piece(other))
    king = king_cell(definition, cells, scene.color)
    if king is not None and (attackers := scene.attackers(king, {cell: state.number})):
        return scene.check_from(king, attackers[0])
    return Message("you may not give mate by placing {piece}", **values)


def declaration_reason(scene: Scene) -> Phrase:
    declaration = scene.definition.part(Declaration)
    king = king_cell(scene.definition, scene.setup.cells, scene.color)
    if declaration is None:
        return Message("in this game a win cannot be declared")
    if king is None or not declaration.zone[scene.color] >> king & 1:
        return Message("to declare a win, your king must stand in the zone")
    if scene.attackers(king, {}):
        return Message("you cannot declare a win while your king is attacked")
    pieces, points = declaration_counts(scene.position)
    if pieces < declaration.pieces:
        return Message(
            "to declare a win you need {needed} other pieces in the zone, and you have {count}",
            needed=declaration.pieces,
            count=pieces,
        )
    return Message(
        "to declare a win you need {needed} points, and you have {count}",
        needed=declaration.points[scene.color],
        count=points,
    )

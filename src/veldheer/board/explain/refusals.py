"""Why a step is refused, in a player's words. The core has already decided that it is."""

import re

from veldheer.board.explain.drops import declaration_reason, drop_reason
from veldheer.board.explain.moves import castling_reason, move_reason
from veldheer.board.explain.scene import Scene
from veldheer.board.step import Step
from veldheer.core import position as core
from veldheer.core.counters import COMING
from veldheer.core.position import Position
from veldheer.core.setup import has_steps
from veldheer.errors import AmbiguousMoveError, IllegalMoveError
from veldheer.i18n import Listing, Message, Phrase, quoted
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import cells_in
from veldheer.rules.parts.give_back import GiveBack
from veldheer.rules.parts.put_back import PutBack
from veldheer.rules.parts.rotation import Rotation
from veldheer.rules.pieces import TURNED, Kind


def illegal(text: str, reason: Phrase) -> IllegalMoveError:
    message = Message("{move} is illegal: {reason}", move=quoted(text), reason=reason)
    return IllegalMoveError(message, reason)


def ambiguous(
    definition: Definition, position: Position, text: str, cells: list[int]
) -> AmbiguousMoveError:
    scene = Scene(definition, position)
    pieces = Listing(scene.piece(cell) for cell in cells)
    return _ambiguous(text, Message("{pieces} can each go there", pieces=pieces))


def doubtful_plus(text: str) -> AmbiguousMoveError:
    reason = Message(
        "the move gives no check; leave out the +, or promote with =+ and the piece's letter"
    )
    return _ambiguous(text, reason)


def _ambiguous(text: str, reason: Phrase) -> AmbiguousMoveError:
    message = Message("{move} is ambiguous: {reason}", move=quoted(text), reason=reason)
    return AmbiguousMoveError(message, reason)


def san_hint(definition: Definition, text: str, letters: list[str]) -> Phrase:
    """For text that has the form of neither SAN nor a step."""
    written = [letters[kind.number] for kind in definition.kinds if not kind.unlettered]
    if "A" <= text[:1] <= "Z" and text[0] not in written and "-" not in text[:2]:
        return Message(
            "no piece has the letter {letter}; the letters are {letters}",
            letter=text[0],
            letters=Listing(written),
        )
    names = definition.geometry.names
    if (cell := re.search("[a-z][0-9]+", text[-8:])) and cell[0] not in names:
        return Message("the board has no cell {cell}", cell=cell[0])
    if definition.has_facings and re.search("=[0-9]+$", text[-8:]):
        return Message("a facing is a number from 0 to 7")
    return Message(
        "write a piece's letter and the cell where it goes, or two cells; "
        "the cells run from {first} to {last}",
        first=names[0],
        last=names[-1],
    )


def step_hint(definition: Definition, position: Position) -> Phrase:
    """For text that cannot be read, when it is not the moment to move."""
    progress = Scene(definition, position).progress
    if not progress.is_optional:
        return step_due(definition, position)
    forms: list[object] = []
    if progress.phase == core.PUTTING_BACK:
        facing = "=0" if definition.has_facings else ""
        example = f"{definition.kinds[0].letter}@{definition.geometry.names[0]}{facing}"
        forms.append(Message("a piece to put back, as in {example}", example=example))
    if definition.has_facings:
        example = f"{definition.geometry.names[0]}=2"
        forms.append(Message("a cell and its new facing, as in {example}", example=example))
    return Message("write {forms}", forms=Listing([*forms, '"end"'], choices=True))


def step_due(definition: Definition, position: Position) -> Phrase:
    """What the turn asks for next."""
    scene = Scene(definition, position)
    match scene.progress.phase:
        case core.ENTERING:
            kind = definition.kinds[scene.setup.counters[COMING + scene.color]]
            return Message(
                "{piece} is waiting, and must first be placed on {cells}",
                piece=kind.name.definite,
                cells=Listing(map(scene.name, _entry_cells(scene, kind)), choices=True),
            )
        case core.MOVING:
            if scene.progress.is_mid_turn:
                return Message("a move must follow")
            return Message("a move must come first")
        case core.RELEASING:
            return Message(
                "{piece} was jumped, and must first be released by an eighth of a rotation",
                piece=scene.piece(scene.progress.next_release),
            )
        case core.GIVING:
            return Message(
                "after this capture you must give a piece back: {letters}",
                letters=Listing(
                    (f"give:{kind.letter}" for kind in scene.captured(1 - scene.color)),
                    choices=True,
                ),
            )
    return Message("a turn has only one move")


def _general_reason(definition: Definition, position: Position, phase: int) -> Phrase | None:
    """What stops any move, whichever it is."""
    if not has_steps(position):
        return Message("the game is over")
    return None if phase == core.MOVING else step_due(definition, position)


def step_reason(definition: Definition, position: Position, step: Step, has_ended: bool) -> Phrase:
    """`has_ended`: the step was written as part of a turn that was complete before it."""
    scene = Scene(definition, position)
    phase = scene.progress.phase
    if has_ended:
        return Message("the turn is over before {step}", step=step)
    cells = definition.geometry.cell_named
    cell = cells.get(step.cell or "", 0)
    kind = definition.kind_lettered.get(step.piece or "")
    if step.action == "move" or not has_steps(position):
        origin = cells.get(step.from_cell or "", 0)
        if step.piece == TURNED and scene.setup.cells[origin]:
            mover = scene.state_on(origin).kind
            kind = definition.kind_lettered.get(TURNED + mover.letter, mover)
        return _general_reason(definition, position, phase) or move_reason(
            scene, origin, cell, kind
        )
    if step.action == "declare":
        return declaration_reason(scene)
    if step.action == "place" and kind and definition.has_hands:
        return drop_reason(scene, kind, cell)
    if step.action == "place" and kind:
        return _placing_reason(scene, kind, cell, step.facing or 0)
    if step.action == "rotate" and phase == core.RELEASING and cell == scene.progress.next_release:
        facings = scene.state_on(cell).facings_after(1, -1)
        return _facing_choices(scene.piece(cell), facings)
    if step.action == "rotate" and scene.progress.is_optional:
        return _rotation_reason(scene, cell, step.facing or 0)
    if step.action == "give" and phase != core.GIVING:
        return Message("no piece has to be given back now")
    return step_due(definition, position)


def _facing_choices(piece: Phrase, facings: set[int]) -> Phrase:
    choices = Listing(sorted(facings), choices=True)
    return Message("{piece} can only get facing {facings}", piece=piece, facings=choices)


def _rotation_reason(scene: Scene, cell: int, facing: int) -> Phrase:
    if reason := scene.not_own_piece(cell):
        return reason
    state, piece = scene.state_on(cell), scene.piece(cell)
    facings = state.rotations(half=cell == scene.progress.half_rotation)
    if not facings:
        return Message("{piece} looks the same after any rotation", piece=piece)
    if facing % state.kind.period == state.facing:
        return Message("that rotation changes nothing")
    blockable = [kind.name.definite for kind in scene.definition.kinds if kind.blockable]
    if facing % 2 and blockable and not state.kind.blockable:
        pieces = Listing(blockable, choices=True)
        return Message("only {pieces} can rotate an eighth, and be blocked", pieces=pieces)
    rotation = scene.definition.part(Rotation)
    if facing == (state.facing + 4) % 8 and rotation and rotation.half_on_reaching[scene.color]:
        zone = scene.zone(rotation.half_on_reaching)
        return Message("only a piece that has just reached {zone} may rotate a half", zone=zone)
    return _facing_choices(piece, facings)


def _entry_cells(scene: Scene, kind: Kind) -> list[int]:
    give_back = scene.definition.part(GiveBack)
    assert give_back
    zone = give_back.zone[scene.color] & ~kind.barred(scene.color)
    return [cell for cell in cells_in(zone) if not scene.setup.cells[cell]]


def _placing_reason(scene: Scene, kind: Kind, cell: int, facing: int) -> Phrase:
    definition, phase = scene.definition, scene.progress.phase
    if phase in {core.RELEASING, core.GIVING}:
        return step_due(definition, scene.position)
    if phase == core.ENTERING:
        if kind.number != scene.setup.waiting_kind(scene.color) or cell not in _entry_cells(
            scene, kind
        ):
            return step_due(definition, scene.position)
    elif phase != core.PUTTING_BACK:
        if (give_back := definition.part(GiveBack)) and scene.setup.waiting_kind(
            scene.color
        ) is not None:
            return Message(
                "the waiting piece needs room on {zone} at the start of a turn",
                zone=scene.zone(give_back.zone),
            )
        if (put_back := definition.part(PutBack)) and scene.captured(scene.color):
            pieces = (definition.kinds[by].name.definite for by in put_back.by)
            return Message(
                "one piece may be put back, and only when {pieces} has just reached {zone}",
                pieces=Listing(pieces, choices=True),
                zone=scene.zone(put_back.on_reaching),
            )
        return Message("there is no piece to place now")
    elif kind not in scene.captured(scene.color):
        return Message("{piece} is not among your captured pieces", piece=kind.name.definite)
    elif scene.setup.cells[cell]:
        return Message("{cell} is not empty", cell=scene.name(cell))
    if facing not in kind.facings:
        return _facing_choices(kind.name.definite, set(kind.facings))
    if phase == core.ENTERING:
        return Message("no move could follow")
    return Message(
        "{piece} cannot be placed on {cell}", piece=kind.name.definite, cell=scene.name(cell)
    )


def wing_reason(definition: Definition, position: Position, wing: int) -> Phrase:
    scene = Scene(definition, position)
    general = _general_reason(definition, position, scene.progress.phase)
    return general or castling_reason(scene, wing)


def pattern_reason(
    definition: Definition,
    position: Position,
    kind: int | None,
    origin: tuple[int, int],
    target: int,
    promotion: int | None,
) -> Phrase:
    """For SAN that fits no legal move. `origin` has -1 for a file or rank that it leaves open."""
    scene, geometry = Scene(definition, position), definition.geometry
    if reason := _general_reason(definition, position, scene.progress.phase):
        return reason
    promoted = None if promotion is None else definition.kinds[promotion]
    cells = [
        cell
        for cell, point in enumerate(geometry.points)
        if all(given in (-1, actual) for given, actual in zip(origin, point, strict=True))
    ]
    if kind is None:
        if not cells:
            return Message("the board has no such cell")
        return move_reason(scene, cells[0], target, promoted)
    own = [c for c in cells if scene.is_own(c) and scene.state_on(c).kind.number == kind]
    likely = [cell for cell in own if scene.reach(cell).targets >> target & 1]
    if likely or len(own) == 1:
        # Of several, the nearest is the one that the player most likely meant.
        nearest = min(likely or own, key=lambda cell: len(geometry.between(cell, target)))
        return move_reason(scene, nearest, target, promoted)
    values = {"kind": definition.kinds[kind].name, "cell": scene.name(target)}
    if origin == (-1, -1) or definition.kinds[kind].unlettered:
        return Message("you have no {kind} that can go to {cell}", **values)
    return Message("you have no {kind} that can go from there to {cell}", **values)

"""What each part says of a step and of a turn."""

from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from veldheer.i18n import Joined, Listing, Message, Phrase
from veldheer.rules.geometry import FACINGS, cells_in
from veldheer.rules.parts.castling import Castling
from veldheer.rules.parts.declaration import Declaration
from veldheer.rules.parts.drop import Drop
from veldheer.rules.parts.give_back import GiveBack
from veldheer.rules.parts.put_back import PutBack
from veldheer.rules.parts.returning import Return
from veldheer.rules.parts.rotation import Rotation
from veldheer.rules.pieces import Kind
from veldheer.rules.report import NO_TOPIC, Ask, Firing, NamedEffect, Report, TurnState

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


def promotion_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("promotion", Message("A promotion"))
    if any(kind.promotion_is_optional for kind in definition.kinds):
        yield NamedEffect("declined_promotion", Message("A promotion is declined"))


def promotion_effects(report: Report) -> Iterator[Firing]:
    if not (report.mover and report.piece and report.action in {"move", "en_passant"}):
        return
    kind, color, cell = report.mover.kind, report.color, report.target
    if not kind.may_promote(color, report.origin, cell):
        return
    words = {"side": report.side, "piece": kind.name.definite, "cell": report.name(cell)}
    if not report.added("promotion"):
        sentence = Message("{side} chooses not to promote {piece} on {cell}.", **words)
        yield Firing("declined_promotion", [cell], sentence, is_quiet=True, topic=NO_TOPIC)
        return
    topic = "forced-promotion" if kind.never_on[color] >> cell & 1 else "promotion"
    if not kind.promotion_zone[color] >> cell & 1:
        topic = "promotion-on-leaving"
    new = report.piece.kind.name
    sentence = Message("{side} promotes {piece} on {cell} to {kind}.", kind=new, **words)
    deed = Message("promotes to {kind}", kind=new)
    yield Firing("promotion", [cell], sentence, deed, topic=topic)


def castling_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("castling", Message("Castling"))


def castling_effects(report: Report) -> Iterator[Firing]:
    if report.action == "castle" and report.mover:
        (start,), ((end, partner),) = report.removed("castling"), report.added("castling").items()
        sentence = Message(
            "{side} castles, with {king} on {cell} and {partner} on {other}.",
            side=report.side,
            king=report.mover.kind.name.definite,
            cell=report.name(report.target),
            partner=partner.kind.name.definite,
            other=report.name(end),
        )
        cells = report.origin, report.target, start, end
        yield Firing("castling", cells, sentence, Message("castles"))


def en_passant_named(definition: "Definition") -> Iterator[NamedEffect]:
    kinds = [kind.number for kind in definition.kinds if kind.en_passant]
    yield NamedEffect("en_passant", Message("A capture en passant"), needs=kinds)


def en_passant_effects(report: Report) -> Iterator[Firing]:
    if report.action == "en_passant":
        ((cell, victim),) = report.captured.items()
        sentence = Message(
            "That is en passant: {piece} on {cell} had just gone past {passed}.",
            piece=victim.kind.name.definite,
            cell=report.name(cell),
            passed=report.name(report.target),
        )
        yield Firing("en_passant", (cell, report.target), sentence, is_quiet=True)


def shelter_named(definition: "Definition") -> Iterator[NamedEffect]:
    figures = map(definition.figure_on, range(len(definition.geometry.names)))
    if any(figure and figure.shelters for figure in figures):
        yield NamedEffect("shelter", Message("A shelter bars a capture"))


def shelter_effects(report: Report) -> Iterator[Firing]:
    definition = report.definition
    # A blocked piece is immune too, wherever it stands.
    cells = [
        cell
        for cell, piece in report.immune.items()
        if (figure := definition.figure_on(cell)) and piece.kind.number in figure.shelters
    ]
    if cells:
        sentence = Message(
            "{side} could not capture on {cells}: a piece is sheltered there.",
            side=report.side,
            cells=Listing(map(report.name, cells), choices=True),
        )
        yield Firing("shelter", cells, sentence, is_quiet=True, topic=NO_TOPIC)


def return_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("return", Message("Captured pieces return"))


def return_effects(report: Report) -> Iterator[Firing]:
    self = report.definition.part(Return)
    assert self
    if not (report.reserves and (returned := report.added("return"))):
        return
    kind, count = report.definition.kinds[self.piece], self.when_both_have
    sentences: list[Phrase] = [_why_returned(report.definition, kind, count)]
    for color, side in enumerate(report.definition.sides):
        if own := [report.name(cell) for cell, piece in returned.items() if piece.color == color]:
            words = {"side": side.name, "count": len(own), "cells": Listing(own)}
            sentences.append(Message("{side} gets {count} back, on {cells}.", **words))
        zone = cells_in(self.zone[color] & ~kind.barred(color))
        taken = [report.name(cell) for cell in zone if report.name(cell) not in own]
        if taken and report.reserves[color][self.piece]:
            words = {"side": side.name, "cells": Listing(taken, choices=True)}
            sentences.append(Message("{side} gets none on {cells}: a piece was there.", **words))
    yield Firing("return", list(returned), Joined(sentences))


def _why_returned(definition: "Definition", kind: Kind, count: int) -> Phrase:
    if count == 1:
        return Message("Both sides have now lost {piece}.", piece=kind.name.definite)
    if all(other.number in (kind.number, definition.king) for other in definition.kinds):
        return Message("Both sides have now lost at least {count} pieces.", count=count)
    return Message(
        "Both sides have now lost at least {count} pieces of one kind: {piece}.",
        count=count,
        piece=kind.name.definite,
    )


def put_back_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("put_back", Message("A piece is put back"))


def put_back_effects(report: Report) -> Iterator[Firing]:
    if report.phase == "put-backs" and report.action == "place":
        yield report.placing("put_back", Message("{side} puts {piece} back on {cell}."))


def put_back_asks(turn: TurnState) -> Iterator[Ask]:
    if turn.phase == "put-backs" and turn.piece:
        piece = turn.piece.kind.name.definite
        yield Ask(
            "put_back",
            "place",
            Message("You may put a captured piece back on the board."),
            Message("You have reached {cell} with {piece}.", cell=turn.cell, piece=piece),
            Message("You may put {letters} back on an empty cell, as in {example}."),
        )


def give_back_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("give_back", Message("A piece is given back"))


def give_back_effects(report: Report) -> Iterator[Firing]:
    self = report.definition.part(GiveBack)
    assert self
    if report.action == "give" and report.piece:
        gift = Firing(
            "give_back",
            (),
            None,
            Message("gives back {piece}", piece=report.piece.kind.name.definite),
        )
        yield gift._replace(sentence=Joined([_why_given(self.at_capture), gift.told(report)]))
    elif report.phase == "entries":
        placed = Message("{side} was given {piece} back, and places it on {cell}.")
        yield report.placing("waiting", placed)


def _why_given(number: int) -> Phrase:
    return Message("That was capture number {number}.", number=number)


def give_back_asks(turn: TurnState) -> Iterator[Ask]:
    self = turn.definition.part(GiveBack)
    assert self
    if turn.phase == "gifts":
        yield Ask(
            "give_back",
            "give",
            Message("Choose a captured piece to give back."),
            _why_given(self.at_capture),
            Message("Give a captured piece back: {letters}."),
        )
    elif turn.phase == "entries" and turn.piece:
        yield Ask(
            "waiting",
            "place",
            Message("First put your waiting piece on the board."),
            Message("You were given {piece} back.", piece=turn.piece.kind.name.definite),
            Message("First place your waiting piece: {choices}."),
        )


def drop_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("drop", Message("A piece is dropped"))


def drop_effects(report: Report) -> Iterator[Firing]:
    if report.action == "place":
        yield report.placing("drop", Message("{side} drops {piece} on {cell}."))
    for _, cell, held, count in report.changes if report.captured else ():
        if cell is None and count > 0:
            words = {"side": report.side, "piece": held.kind.name.definite}
            sentence = Message("{side} takes {piece} in hand.", **words)
            yield Firing("hand", (), sentence, is_quiet=True)


def drop_limits(report: Report, allowed: Container[str | None]) -> dict[str, str]:
    self = report.definition.part(Drop)
    assert self
    if report.action != "place" or not report.piece:
        return {}
    kind, color, points = report.piece.kind, report.color, report.definition.geometry.points
    files = {
        points[cell][0]
        for cell, number in enumerate(report.cells)
        if number == report.piece.number and cell != report.target
    }
    closed = {}
    for cell in cells_in(self.zone[color]):
        if report.cells[cell] or report.name(cell) in allowed:
            continue
        if kind.barred(color) >> cell & 1:
            closed["drop-barred"] = report.name(cell)
        elif kind.number in self.one_per_file and points[cell][0] in files:
            closed["drop-file"] = report.name(cell)
        elif kind.number in self.never_mates:
            closed["drop-mate"] = report.name(cell)
    return closed


def rotation_named(definition: "Definition") -> Iterator[NamedEffect]:
    self = definition.part(Rotation)
    assert self
    yield NamedEffect("rotation", Message("A rotation"))
    if any(self.half_on_reaching):
        yield NamedEffect("half_rotation", Message("A half rotation"))
    if any(kind.blockable for kind in definition.kinds):
        yield NamedEffect("blocking", Message("A piece is blocked"))
    if self.release:
        yield NamedEffect("release", Message("A blocked piece is released"))


def rotation_effects(report: Report) -> Iterator[Firing]:
    old, new, cells = report.mover, report.piece, [report.target]
    if not (report.action == "rotate" and old and new):
        return
    words = {"piece": new.kind.name.definite, "cell": report.name(report.target)}
    deed = Message("rotates {piece} on {cell} ({facing})", facing=FACINGS[new.facing], **words)
    words["side"] = report.side
    if report.phase == "releases":
        sentence = Message("{side} jumped over {piece} on {cell}, and so releases it.", **words)
        yield Firing("release", cells, sentence, deed)
        return
    eighths = (new.facing - old.facing) % 8
    topic = None if eighths in {2, 6} else NO_TOPIC
    yield Firing("rotation", cells, None, deed, topic=topic)
    if eighths == 4:
        sentence = Message("{side} has just reached {cell}, so {piece} may rotate a half.", **words)
        yield Firing("half_rotation", cells, sentence, is_quiet=True)
    if new.is_blocked and not old.is_blocked:
        sentence = Message(
            "Now {piece} on {cell} is blocked: it cannot move, and cannot be captured.", **words
        )
        yield Firing("blocking", cells, sentence, is_quiet=True)


def rotation_asks(turn: TurnState) -> Iterator[Ask]:
    if turn.phase == "releases" and turn.piece:
        piece = turn.piece.kind.name.definite
        yield Ask(
            "release",
            "rotate",
            Message("Release the piece that you jumped: rotate it an eighth."),
            Message("You jumped a blocked piece: {piece} on {cell}.", piece=piece, cell=turn.cell),
            Message("Release the piece that you jumped: {choices}."),
        )
    elif "rotate" in turn.actions:
        yield Ask(
            "rotation",
            "rotate",
            Message("You may rotate one piece, or end your turn."),
            Message("You have made your move."),
            Message("You may rotate a piece, as in {example}:"),
        )


def declaration_named(definition: "Definition") -> Iterator[NamedEffect]:
    yield NamedEffect("declaration", Message("A win is declared"))


def declaration_effects(report: Report) -> Iterator[Firing]:
    if report.action == "declare":
        deed = Message("declares the win")
        yield Firing("declaration", (), None, deed, topic=NO_TOPIC)


def declaration_asks(turn: TurnState) -> Iterator[Ask]:
    if "declare" in turn.actions:
        yield Ask(
            "declaration",
            "declare",
            Message("Your king got through: you may declare the win."),
            Message("Your king is in the zone, and you have enough pieces and points."),
            Message('Your king got through: type "win" to declare the win.'),
        )


def drop_help(definition: "Definition") -> Iterator[Phrase]:
    last = [kind for kind in definition.kinds if not kind.is_turned][-1]
    cells = definition.geometry.names
    example = f"{last.letter}@{cells[len(cells) // 2]}"
    yield Message("To drop a piece from your hand, type {example}.", example=example)


def promotion_help(definition: "Definition") -> Iterator[Phrase]:
    if definition.has_turned_kinds:
        yield Message("To promote a piece, type + after the two cells of its move.")


def declaration_help(definition: "Definition") -> Iterator[Phrase]:
    yield Message('Once your king has got through, "win" declares the win.')


class Share:
    def __init__(self, name: str) -> None:
        self.named_effects = globals()[f"{name}_named"]
        self.effects = globals()[f"{name}_effects"]
        self.asks = globals().get(f"{name}_asks", lambda turn: ())
        self.typing_help = globals().get(f"{name}_help", lambda definition: ())
        self.limits = globals().get(f"{name}_limits", lambda report, allowed: {})


_SHARES = {
    name: Share(name)
    for name in (
        *("promotion", "castling", "en_passant", "shelter", "return", "put_back", "give_back"),
        *("drop", "rotation", "declaration"),
    )
}


def parts_of(definition: "Definition") -> list[Share]:
    if "shares" not in vars(definition):
        has = (
            any(kind.promotions for kind in definition.kinds),
            definition.part(Castling),
            any(kind.en_passant for kind in definition.kinds),
            any(figure.shelters for figure in definition.figures.values()),
            *(
                definition.part(Return),
                definition.part(PutBack),
                definition.part(GiveBack),
                definition.part(Drop),
            ),
            definition.part(Rotation),
            definition.part(Declaration),
        )
        pairs = zip(_SHARES.values(), has, strict=True)
        vars(definition)["shares"] = [share for share, is_there in pairs if is_there]
    shares: list[Share] = vars(definition)["shares"]
    return shares

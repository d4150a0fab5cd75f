"""Castling: once in a game, the king and a partner move together."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import DefinitionFault, Doubt, Faults
from veldheer.rules.geometry import BLACK, WHITE, cell_set, cells_in
from veldheer.rules.keys import (
    COMMONER,
    IN_CORNER,
    FileName,
    Flag,
    Form,
    Names,
    PieceName,
    SubTable,
    Table,
    Toml,
)
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.parts.king import NEEDS_KING
from veldheer.rules.parts.shuffle import Shuffle
from veldheer.rules.pieces import Kind
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Travel
from veldheer.rules.wording import cell_names, cell_word, kind_names

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


# A castling right is numbered 2 * color + wing.
SHORT, LONG = 0, 1
# In a FEN's castling rights, K cannot also mean the k-file.
_FILES_BEFORE_K = 10
_TWO_KINDS = Message("castling needs a king and another kind of piece")


class Wing(Table):
    king = FileName("The file where the king ends.", Message("King to"), example="a")
    partner = FileName("The file where its partner ends.", Message("Partner to"), example="b")


class Castling(Part):
    path = ("castling",)
    title = Message("castling")
    meaning = "Lets the king castle with a partner."
    label = Message("Castling")
    section, order = "turn", 110
    effect_names = ("castling",)
    needs = (NEEDS_KING._replace(cause=_TWO_KINDS, path=("castling", "partner")),)
    excludes = (
        Exclusion(("rotation",), Message("a rotated piece would keep its castling right")),
        Exclusion(("give_back",), Message("both use the third field of the FEN")),
    )

    partner = PieceName(
        "The letter of the piece that the king castles with.",
        Message("The king’s partner"),
        example=COMMONER,
        form=Form(suggestion=IN_CORNER),
    )
    short = SubTable(
        Wing,
        "Where the two pieces end in short castling.",
        Message("Short"),
        example={"king": "g", "partner": "f"},
        form=Form(suggestion={"king": -2, "partner": -3}),
    )
    long = SubTable(
        Wing,
        "Where the two pieces end in long castling.",
        Message("Long"),
        example={"king": "c", "partner": "d"},
        form=Form(suggestion={"king": 2, "partner": 3}),
    )
    from_any_file = Flag(
        "They may start on any file, as in Chess960. For at most ten files.",
        Message("From any file, as in Chess960"),
    )

    def __init__(self, definition: "Definition", table: Toml, names: Names) -> None:
        super().__init__(definition, table, names)
        wings = {"short": self.short, "long": self.long}
        rights = [(color, name, wing) for color in (WHITE, BLACK) for name, wing in wings.items()]
        # Where the two pieces end, for each right.
        self.king_targets = tuple(self._cell(c, wing.king, name) for c, name, wing in rights)
        self.partner_targets = tuple(self._cell(c, wing.partner, name) for c, name, wing in rights)

    def _cell(self, color: int, file: str, wing: str) -> int:
        geometry = self.definition.geometry
        name = f"{file}{1 if color == WHITE else geometry.height}"
        if name not in geometry.cell_named:
            raise DefinitionFault(self.at(wing), Message("the board has no cell {cell}", cell=name))
        return geometry.cell_named[name]

    def faults(self) -> Faults:
        definition, geometry, king = self.definition, self.definition.geometry, self.definition.king
        if king is None or self.partner == king:
            yield self.at("partner"), _TWO_KINDS
            return
        if self.from_any_file and geometry.width > _FILES_BEFORE_K:
            cause = Message(
                "from_any_file needs a board of at most {most} files", most=_FILES_BEFORE_K
            )
            yield ("castling", "from_any_file"), cause
        if definition.part(Shuffle) and not self.from_any_file:
            yield (
                ("castling",),
                Message("with a shuffled start, castling needs from_any_file = true"),
            )
        for right, (king_target, partner_target) in enumerate(
            zip(self.king_targets, self.partner_targets, strict=True)
        ):
            color, path = right // 2, ("castling", "long" if right % 2 else "short")
            rank = geometry.own_rank(color, 0)
            if geometry.height < 2 or geometry.rays[rank[0]][2] != rank[1:]:
                cause = Message("castling needs an unbroken first rank for each side")
                yield ("castling",), cause, *(geometry.names[cell] for cell in rank)
            if king_target == partner_target:
                cause = Message("the king and its partner cannot end on the same cell")
                yield path, cause, geometry.names[king_target]
            if self.king_targets[right ^ 1] == king_target:
                cause = Message("short and long castling must bring the king to different cells")
                yield path, cause, geometry.names[king_target]
            for kind, target in ((king, king_target), (self.partner, partner_target)):
                if definition.kinds[kind].barred(color) >> target & 1:
                    cause = Message(
                        "{piece} can never stand on {cell}",
                        piece=definition.kinds[kind].name.definite,
                        cell=geometry.names[target],
                    )
                    yield path, cause, geometry.names[target]

    def amend_travel(self, side: Travel) -> None:
        king = self.definition.king
        assert king is not None
        for right in (2 * side.color + SHORT, 2 * side.color + LONG):
            if side.start.castling[right] is not None:
                ends = {king: self.king_targets[right], self.partner: self.partner_targets[right]}
                for kind, target in ends.items():
                    for cell in cells_in(self._at_home(side, kind) & ~(1 << target)):
                        side.targets[kind][cell] |= 1 << target

    def _at_home(self, side: Travel, kind: int) -> int:
        return side.starts[kind] & cell_set(self.definition.geometry.own_rank(side.color, 0))

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        definition, king = self.definition, self.definition.king
        assert king is not None
        stranded = [s for s in sides if s.starts[self.partner] and not self._at_home(s, king)]
        for side in stranded:
            message = Message(
                "{side} can never castle: {king} does not start on that side's first rank",
                side=definition.sides[side.color].name,
                king=definition.king_name,
            )
            remedy = Message("Put the king on its first rank, or switch castling off.")
            yield Doubt(("start",), message, remedy, cell_names(definition, side.starts[king]))
        words = {"king": definition.king_name, "partner": kind_names(definition, [self.partner])}
        causes = {
            SHORT: Message(
                "nobody can castle short: the start gives that right to no side, "
                "or lacks {partner} to the right of {king}",
                **words,
            ),
            LONG: Message(
                "nobody can castle long: the start gives that right to no side, "
                "or lacks {partner} to the left of {king}",
                **words,
            ),
        }
        for wing, cause in causes.items():
            if not stranded and all(cell is None for cell in sides[WHITE].start.castling[wing::2]):
                remedy = Message(
                    "Put {partner} on that side of {king}, with the right to castle.", **words
                )
                yield Doubt(("start",), cause, remedy)

    def facts(self) -> Facts:
        return {
            "castling": [self.king_targets, self.partner_targets],
            "castles_from_any_file": self.from_any_file,
        }

    def kind_facts(self, kind: Kind) -> Facts:
        return {"is_partner": kind.number == self.partner}

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        if step.action != "move" or step.kind:
            return None
        wing = self._wing_meant(scene, step.origin, step.cell)
        return None if wing is None else self.wing_refusal(scene, step.origin, wing)

    def _wing_meant(self, scene: Scene, origin: int, target: int) -> int | None:
        """The wing, if the move can only be meant as castling."""
        rank = self.definition.geometry.own_rank(scene.color, 0)
        if origin != scene.king or not {origin, target} <= {*rank}:
            return None
        wing = SHORT if target > origin else LONG
        right = 2 * scene.color + wing
        has_right = scene.castling[right] is not None
        onto_partner = scene.is_own(target) and scene.state_on(target).kind.number == self.partner
        onto_partner &= scene.castling[right] in (None, target)
        is_plain = origin == target or scene.reach(origin).targets >> target & 1
        to_end = target == self.king_targets[right] and not is_plain
        to_end &= has_right or abs(target - origin) == 2
        if self.from_any_file:
            return wing if onto_partner or (to_end and has_right) else None
        return wing if to_end or (onto_partner and not is_plain) else None

    def wing_refusal(self, scene: Scene, king: int, wing: int) -> Phrase:
        definition, cells = self.definition, scene.cells
        right = 2 * scene.color + wing
        partner = scene.castling[right]
        if partner is None:
            return _lost_right_reason(scene, king, right, definition.kinds[self.partner])
        king_target, partner_target = self.king_targets[right], self.partner_targets[right]
        crossed = definition.geometry.between(king, king_target)
        needed = [*crossed, king_target, *definition.geometry.between(partner, partner_target)]
        for cell in (*definition.geometry.between(king, partner), *needed, partner_target):
            if cells[cell] and cell not in (king, partner):
                return Message("{piece} is in the way", piece=scene.piece(cell))
        spelling = Message(
            "write castling as {san} or {turn}",
            san="O-O-O" if wing == LONG else "O-O",
            turn=scene.name(king) + scene.name(partner if self.from_any_file else king_target),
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

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition, names = self.definition, self.definition.geometry.names
        king, partner = definition.king_name, kind_names(definition, [self.partner])
        rights, targets = page.start_fen.split()[2], (self.king_targets, self.partner_targets)
        color = BLACK if rights.islower() else WHITE
        text = [
            Message(
                "Once in a game you may move {king} and {partner} together. For {side} they end on "
                "{short} (castling short) or on {long} (castling long).",
                king=king,
                partner=partner,
                side=definition.sides[color].name,
                short=Listing(names[to[2 * color + SHORT]] for to in targets),
                long=Listing(names[to[2 * color + LONG]] for to in targets),
            ),
            Message(
                "Neither of the two may have moved before, and no other piece may be in the way."
            ),
        ]
        if definition.has_check:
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
        if self.from_any_file and page.is_on_screen:
            text.append(
                Message("To castle, move {king} onto {partner}.", king=king, partner=partner)
            )
        yield RuleText("castling", Message("Castling"), text)

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("castling", Message("Castling"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.action == "castle" and report.mover:
            (start,), ((end, partner),) = (
                report.removed("castling"),
                report.added("castling").items(),
            )
            sentence = Message(
                "{side} castles, with {king} on {cell} and {partner} on {other}.",
                side=report.side,
                king=report.mover.kind.name.definite,
                cell=report.name(report.target),
                partner=partner.kind.name.definite,
                other=report.name(end),
            )
            cells = report.origin, report.target, start, end
            yield Firing("castling", cells, sentence, Message("castles"), is_news=True)


def _no_right_reason(scene: Scene, king: int, wing: int, partner: Kind) -> Phrase:
    """For a right that the first position did not have."""
    field = scene.definition.start.split()[2]
    given = {letter.upper() for letter in field if letter.islower() == (scene.color == BLACK)}
    if given <= {"-", "Q" if wing == SHORT else "K"}:
        return Message("in this game you cannot castle on that side")
    rank = scene.definition.geometry.own_rank(scene.color, 0)
    beside = (cell for cell in rank if (cell < king) == (wing == LONG) and scene.is_own(cell))
    if all(scene.state_on(cell).kind.number != partner.number for cell in beside):
        return Message("you have no {kind} on that side to castle with", kind=partner.name)
    return Message(
        "the king or {partner} has moved, so castling on that side is over",
        partner=partner.name.definite,
    )


def _lost_right_reason(scene: Scene, king: int, right: int, partner: Kind) -> Phrase:
    name, state = partner.name.definite, scene.rights_lost_by[right]
    if state is None:
        return _no_right_reason(scene, king, right % 2, partner)
    mover = scene.definition.states[state]
    if mover.color != scene.color:
        return Message("{partner} on that side has been captured", partner=name)
    if scene.definition.is_king(mover):
        return Message("the king has moved, so it can no longer castle")
    return Message("{partner} on that side has moved, so castling there is over", partner=name)

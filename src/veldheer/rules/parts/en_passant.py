"""En passant: a piece that has just made a double step can be captured on the cell it passed."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message, Phrase
from veldheer.rules.fault import Doubt, Faults
from veldheer.rules.geometry import BLACK, NOWHERE, WHITE, cell_set, cells_in
from veldheer.rules.keys import (
    EACH,
    Each,
    Flag,
    Form,
    ZoneName,
)
from veldheer.rules.part import Facts, Part, RulesPage, RuleText, Staging
from veldheer.rules.pieces import Kind, State
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Travel
from veldheer.rules.wording import any_of_kinds, cell_word, zone_words

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition

# By colour, and then by slant: straight forward, forward to the east, and forward to the west.
FORWARD_DIRECTIONS = ((0, 1, 7), (4, 3, 5))
STRAIGHT = 0


class DoubleStep(NamedTuple):
    origin: int
    passed: int
    target: int
    slant: int


class EnPassant(Part):
    path = ("pieces", EACH, "en_passant")
    title = Message("capturing en passant")
    section, order = "piece", 130
    effect_names = ("en_passant",)
    excludes = (
        Exclusion(
            ("rotation", "return", "put_back", "give_back"),
            Message("the cells of the double step could change before the reply"),
        ),
    )

    en_passant = Each(
        Flag(
            "After it goes two cells forward, straight or diagonally, enemy pieces with this key "
            "may capture it on the cell that it passed.",
            Message("It can capture and be captured en passant"),
            form=Form(section="rare"),
        )
    )
    no_en_passant_from = Each(
        ZoneName(
            "With en_passant: its double step from this zone cannot be answered.",
            Message("But not after a double step from"),
            form=Form(section="rare", goes_with="en_passant"),
        )
    )
    en_passant_victim_only = Each(
        Flag(
            "With en_passant: it can be captured that way, but never captures so itself.",
            Message("But it never captures en passant itself"),
            form=Form(section="rare", goes_with="en_passant"),
        )
    )

    def amend_kind(self, kind: Kind) -> Kind:
        if kind.letter not in self.en_passant:
            return kind
        zone = self.no_en_passant_from.get(kind.letter, NOWHERE)
        captures = kind.letter not in self.en_passant_victim_only
        return kind._replace(en_passant=True, no_en_passant_from=zone, captures_en_passant=captures)

    def kind_facts(self, kind: Kind) -> Facts:
        return {
            "no_en_passant_from": any(kind.no_en_passant_from) and kind.no_en_passant_from,
            "only_captured_en_passant": kind.en_passant and not kind.captures_en_passant,
        }

    def faults(self) -> Faults:
        definition = self.definition
        for letter in self.en_passant:
            if definition.kind_lettered[letter].number == definition.king:
                yield ("pieces", letter, "en_passant"), Message("a king has no en passant")
        for number, state in definition.states.items():
            if state.kind.captures_en_passant and any(
                reach.moves & reach.captures or reach.captures != reach.leap_captures
                for reach in definition.reach[number]
            ):
                cause = Message(
                    "a piece with en passant must capture by single steps or leaps, "
                    "and never where it can also move"
                )
                yield ("pieces", state.kind.letter, "en_passant"), cause

    def victim(self, scene: Scene, move: Attempt) -> int | None:
        return scene.passer if _may_capture(scene, move) and move.cell == scene.passed else None

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        if step.action != "move" or not _may_capture(scene, step) or step.cell == scene.passed:
            return None
        steps = fitting_double_steps(self.definition, scene.cells, step.cell, 1 - scene.color)
        # A double step that promotes cannot be answered at all, so being late is not the cause.
        promoted = {number for kind in self.definition.kinds for number in kind.promotions}
        if not steps or scene.state_on(steps[0].target).kind.number in promoted:
            return None
        # A FEN does not keep a double step that cannot be answered, so these causes come first.
        passer, king = steps[0].target, scene.king
        if self.definition.shelter(scene.state_on(passer)) >> passer & 1:
            return None
        after = {passer: 0, step.origin: 0, step.cell: scene.cells[step.origin]}
        # Where a capture explodes or there are more royal pieces, this attack need not be check.
        has_check = self.definition.has_check and not self.definition.has_special_check
        if has_check and king is not None and (attackers := scene.attackers(king, after)):
            return scene.check_from(king, attackers[0])
        return Message(
            "{piece} can be captured en passant only straight after a double step",
            piece=scene.piece(passer),
        )

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        states = [state for state in self.definition.states.values() if state.kind.en_passant]
        passes, attacks = {}, {}
        for state in states:
            passes[state.number], attacks[state.number] = self._cells(state, sides[state.color])
        involved = {
            state.kind.number
            for passer in states
            for capturer in states
            if passer.color != capturer.color and passes[passer.number] & attacks[capturer.number]
            for state in (passer, capturer)
        }
        for kind in self.definition.kinds:
            if not kind.en_passant or kind.number in involved:
                continue
            if not any(passes.values()):
                why = Message(
                    "no piece that has it can go two cells forward, straight or diagonally"
                )
                remedy = Message("Give it a double step, or switch en passant off for it.")
            elif any(passes[state.number] for state in states if state.kind is kind):
                why = Message(
                    "no enemy piece that has it can capture on a cell that this one passes"
                )
                remedy = Message("Give en passant to a piece that can capture there too.")
            else:
                why = Message("it has no double step, and cannot capture on a cell that one passes")
                remedy = Message("Give it a double step, or switch en passant off for it.")
            message = Message(
                "en passant never applies to {piece}: {cause}", piece=kind.name.definite, cause=why
            )
            yield Doubt(("pieces", kind.letter, "en_passant"), message, remedy)

    def _cells(self, state: State, side: Travel) -> tuple[int, int]:
        """Those that such a piece can ever pass, and those that it can ever attack."""
        reaches, shelter = self.definition.reach[state.number], self.definition.shelter(state)
        # A side that lacks the piece is playing at odds, which is no fault of the rule.
        origins = side.stands[state.kind.number] or cell_set(range(len(reaches)))
        passed = (
            step.passed
            for step in double_steps(self.definition, state)
            if origins >> step.origin & 1 and not shelter >> step.target & 1
        )
        attacked = (cell for at in cells_in(origins) for cell in cells_in(reaches[at].captures))
        return cell_set(passed), cell_set(attacked) if state.kind.captures_en_passant else 0

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition = self.definition
        kinds = [kind.number for kind in definition.kinds if kind.en_passant]
        text = Message(
            "Has {piece} of the other side just rushed two forward, past a {cell} where {piece} "
            "of yours could have captured it? Then you may still capture it, as if it had gone "
            "only one. You must do so straight away: a turn later the chance is gone.",
            piece=any_of_kinds(definition, kinds),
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
        texts += [
            Message(
                "This does not apply if {piece} has gone two forward from {zone}.",
                piece=kind.name.definite,
                zone=zone_words(definition, kind.no_en_passant_from),
            )
            for kind in definition.kinds
            if any(kind.no_en_passant_from)
        ]
        texts += [
            Message(
                "{piece} can be captured that way, but never captures en passant itself.",
                piece=kind.name.definite,
            )
            for kind in definition.kinds
            if kind.en_passant and not kind.captures_en_passant
        ]
        yield RuleText("en-passant", Message("Capturing in passing (en passant)"), texts)

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        captures = (self.victim(scene, move) for move in scene.legal("move"))
        if scene.passed is not None and scene.passer is not None and scene.passer in captures:
            yield Message(
                "{piece} has just gone past {cell}.",
                piece=scene.piece(scene.passer),
                cell=scene.name(scene.passed),
            )

    def stagings(self) -> Iterator[Staging]:
        definition, names = self.definition, self.definition.geometry.names
        victims = [definition.facing_forward(BLACK, kind.number) for kind in definition.kinds]
        captors = [kind for kind in definition.kinds if kind.captures_en_passant]
        for victim, kind in product(victims, captors):
            captor = definition.facing_forward(WHITE, kind.number)
            steps = double_steps(definition, victim)
            # Those in the middle of the board come first.
            for step in steps[len(steps) // 2 :] + steps[: len(steps) // 2]:
                task = Message(
                    "{piece} has just gone from {origin} to {cell}. "
                    "Capture it by moving to {passed}.",
                    piece=victim.kind.name.definite,
                    origin=names[step.origin],
                    cell=names[step.target],
                    passed=names[step.passed],
                )
                before = names[step.origin] + names[step.target]
                for cell, reach in enumerate(definition.reach[captor.number]):
                    only_captures = reach.captures & ~reach.moves
                    if only_captures >> step.passed & 1 and cell not in (step.origin, step.target):
                        pieces = {cell: captor, step.origin: victim}
                        turn = names[cell] + names[step.passed]
                        yield Staging(pieces, cell, turn, task, before=before)

    def named_effects(self) -> Iterator[NamedEffect]:
        kinds = [kind.number for kind in self.definition.kinds if kind.en_passant]
        yield NamedEffect("en_passant", Message("A capture en passant"), needs=kinds)

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.action == "en_passant":
            ((cell, victim),) = report.captured.items()
            sentence = Message(
                "That is en passant: {piece} on {cell} had just gone past {passed}.",
                piece=victim.kind.name.definite,
                cell=report.name(cell),
                passed=report.name(report.target),
            )
            yield Firing("en_passant", (cell, report.target), sentence, is_news=True)


def lines_over(definition: "Definition", passed: int, color: int) -> Iterator[DoubleStep]:
    """Each way to go two cells forward over this one, whether or not a piece moves so."""
    rays = definition.geometry.rays[passed]
    for slant, direction in enumerate(FORWARD_DIRECTIONS[color]):
        ahead, behind = rays[direction], rays[(direction + 4) % 8]
        if ahead and behind:
            yield DoubleStep(behind[0], passed, ahead[0], slant)


def can_make(definition: "Definition", state: State, step: DoubleStep) -> bool:
    """Whether the piece moves so, and is then open to en passant. One that must promote is not."""
    kind, color = state.kind, state.color
    moves = definition.reach[state.number][step.origin].moves & ~kind.barred_to_moves(color)
    is_exempt = kind.no_en_passant_from[color] >> step.origin & 1
    return kind.en_passant and not is_exempt and bool(moves >> step.target & 1)


def double_steps(definition: "Definition", state: State) -> list[DoubleStep]:
    return [
        step
        for cell in range(len(definition.geometry.names))
        for step in lines_over(definition, cell, state.color)
        if can_make(definition, state, step)
    ]


def _may_capture(scene: Scene, move: Attempt) -> bool:
    captures = scene.reach(move.origin).captures
    return scene.state_on(move.origin).kind.captures_en_passant and bool(captures >> move.cell & 1)


def fitting_double_steps(
    definition: "Definition", cells: Sequence[int], passed: int, color: int
) -> list[DoubleStep]:
    """The ways in which a piece of that colour can just have passed this cell."""
    return [
        step
        for step in lines_over(definition, passed, color)
        if (state := definition.states.get(cells[step.target]))
        and state.color == color
        and can_make(definition, state, step)
        and not (cells[passed] or cells[step.origin])
    ]

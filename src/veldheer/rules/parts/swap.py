"""Capture by changing places: nothing leaves the board."""

from collections.abc import Iterable, Iterator

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.geometry import cell_set
from veldheer.rules.keys import Choice, Flag
from veldheer.rules.part import Part, RulesPage, RuleText
from veldheer.rules.pieces import State
from veldheer.rules.primitives import Counter, Primitive
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Placing, Travel

_LAST_SWAP = ("swapped from", "swapped to")


class Swap(Part):
    path = ("capturing", "swap")
    title = Message("capturing by changing places")
    meaning = "A captured piece stays on the board, and goes to the cell that its captor left."
    label = Message("To capture is to change places; nothing leaves the board")
    section, order = "captured", 145
    effect_names = ("swap", "own_swap")
    keeps_captured_on_board = True
    excludes = (
        Exclusion(
            ("king", "insufficient_material", "en_passant"),
            Message("no piece ever leaves the board"),
        ),
        Exclusion(
            ("return", "put_back", "give_back", "drop"), Message("no piece ever leaves the board")
        ),
        Exclusion(("rotation",), Message("a swap is a whole turn")),
        Exclusion(("castling",), Message("a move onto an own piece could mean either")),
    )

    own_pieces = Flag(
        "A piece may also change places with one of its own side, if that is of another kind.",
        Message("Also with a piece of your own, if it is of another kind"),
    )
    swap_back = Flag(
        "With false, the reply to a swap may not swap the same two cells. True by default.",
        Message("The opponent may swap straight back"),
        default=True,
    )
    into_goal = Choice(
        'Who may carry a piece into its goal by a swap: "anyone" (the default), its "own side", '
        'or "nobody". A piece that is carried there has arrived.',
        Message("A swap may carry a piece into its goal"),
        default="anyone",
        choices={
            "anyone": Message("Whoever swaps, and it counts"),
            "own side": Message("Only if its own side swaps"),
            "nobody": Message("Never: it has to go there itself"),
        },
    )

    def closed_to(self, state: State, mover: int) -> int:
        """The cells to which that side's swap may not carry such a piece."""
        may_arrive = self.into_goal == "anyone" or (
            self.into_goal == "own side" and state.color == mover
        )
        return state.kind.barred(state.color) | (
            0 if may_arrive else self.definition.goal_of(state)
        )

    def primitives(self) -> Iterator[Primitive]:
        if not self.swap_back:
            # The network is only told that there is a ban.
            yield from (Counter(name, 1) for name in _LAST_SWAP)

    def placings(self, side: Travel) -> Iterable[Placing]:
        """Any piece that can capture may carry it off, wherever that one is thought to stand."""
        definition = self.definition
        has_imitators = any(kind.imitates for kind in definition.kinds)
        for kind in definition.kinds:
            state, stands = definition.upright(side.color, kind.number), side.stands[kind.number]
            cells = 0
            for number, captor in definition.states.items():
                if self._may_swap(captor, state) or has_imitators:
                    origins = enumerate(definition.reach[number])
                    reaching = cell_set(cell for cell, reach in origins if reach.captures & stands)
                    cells |= reaching & ~self.closed_to(state, side.color)
            yield kind.number, cells

    def _may_swap(self, mover: State, other: State) -> bool:
        return mover.color != other.color or (self.own_pieces and mover.kind is not other.kind)

    def takes_own_pieces(self) -> bool:
        return self.own_pieces

    def arrival_refusal(self, scene: Scene, move: Attempt) -> Phrase | None:
        if not scene.cells[move.cell]:
            return None
        other = scene.state_on(move.cell)
        words = {"piece": scene.piece(move.cell), "cell": scene.name(move.origin)}
        if other is scene.state_on(move.origin):
            return Message(
                "{piece} is of the same kind, so changing places would change nothing", **words
            )
        banned = {scene.counters.get(name) for name in _LAST_SWAP}
        if banned == {move.origin, move.cell}:
            return Message("these two have just changed places, and may not change straight back")
        if other.kind.barred(other.color) >> move.origin & 1:
            return Message("{piece} would be carried to {cell}, where it may never stand", **words)
        if self.closed_to(other, scene.color) >> move.origin & 1:
            return Message("{piece} may not be carried into its goal on {cell}", **words)
        return None

    def effects(self, report: Report) -> Iterator[Firing]:
        for cell, other in report.added("swap").items():
            assert report.mover
            words = {
                "piece": report.mover.kind.name.definite,
                "origin": report.name(cell),
                "other": other.kind.name.definite,
                "cell": report.name(report.target),
            }
            deed = Message("swaps {piece} on {origin} with {other} on {cell}", **words)
            name = "own_swap" if other.color == report.color else "swap"
            yield Firing(name, (cell, report.target), None, deed, topic=name.replace("_", "-"))

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        if cells := [scene.counters[name] for name in _LAST_SWAP if name in scene.counters]:
            names = Listing(map(scene.name, cells))
            yield Message("The pieces on {cells} have just changed places.", cells=names)

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("swap", Message("A swap with an enemy piece"))
        if self.own_pieces:
            yield NamedEffect("own_swap", Message("A swap with an own piece"))

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        text = Message(
            "No piece ever leaves the board. When you capture, the two pieces change places: the "
            "other one goes to where yours came from."
        )
        yield RuleText("swap", Message("Changing places"), [text], list(self._details()))
        if self.own_pieces:
            text = Message(
                "You may also change places with a piece of your own, if it is of another kind."
            )
            detail = Message("Your piece must get there in the way in which it captures.")
            yield RuleText("own-swap", Message("Swapping your own pieces"), [text], [detail])

    def _details(self) -> Iterator[Phrase]:
        states = self.definition.states.values()
        if self.swap_back:
            yield Message("Your opponent may swap the same two pieces straight back.")
        else:
            yield Message(
                "Your opponent may not swap the same two pieces straight back. "
                "A turn later that is allowed again."
            )
        if any(state.kind.barred(state.color) for state in states):
            yield Message("A swap may not carry a piece to where it can never stand.")
        if any(map(self.definition.goal_of, states)):
            yield {
                "anyone": Message(
                    "A piece that a swap carries into its goal has arrived, whoever made the swap."
                ),
                "own side": Message(
                    "A piece that your swap carries into its goal has arrived. "
                    "You may not carry a piece of your opponent's into its goal."
                ),
                "nobody": Message(
                    "A swap may not carry a piece into its goal. It has to arrive by its own move."
                ),
            }[self.into_goal]

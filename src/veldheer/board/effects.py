"""What a step does and what a turn asks for: the core's report, put into words by the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.fen.pieces import piece_of
from veldheer.board.outcome import result_sentence
from veldheer.board.piece import Piece
from veldheer.rules import common_effects
from veldheer.rules.definition import Definition
from veldheer.rules.directions import seen_from
from veldheer.rules.registry import END_REASONS
from veldheer.rules.report import Ask, Firing, NamedEffect, Report, TurnState

_END_REASONS = {reason.number: reason for reason in END_REASONS}


class CellChange(NamedTuple):
    before: Piece | None
    after: Piece | None


class FiredRule(NamedTuple):
    name: str
    cells: list[str]
    sentence: str


class Effects(NamedTuple):
    # These three are by cell.
    changes: dict[str, CellChange]
    captured: dict[str, Piece]
    promoted: dict[str, Piece]
    # Each has the colour of the side whose reserve it is.
    into_reserve: list[Piece]
    out_of_reserve: list[Piece]
    ends_turn: bool
    rules: list[FiredRule]


class Prompt(NamedTuple):
    name: str
    action: str
    sentence: str
    reason: str


def effects_in(report: Report, language: str, white_below: bool) -> Effects:
    definition, name = report.definition, report.name
    changes: dict[str, CellChange] = {}
    reserve: dict[int, list[Piece]] = {1: [], -1: []}
    for _, cell, state, count in report.changes:
        piece = piece_of(definition, state)
        if cell is None:
            reserve[count].append(piece)
        else:
            change = CellChange(None, piece) if count > 0 else CellChange(piece, None)
            changes[name(cell)] = change._replace(before=changes.get(name(cell), change).before)
    with seen_from(white_below):
        rules = [
            FiredRule(
                firing.name, list(map(name, firing.cells)), firing.told(report).render(language)
            )
            for firing in firings(report)
        ]
    return Effects(
        changes={cell: change for cell, change in changes.items() if change.before != change.after},
        captured={name(cell): piece_of(definition, s) for cell, s in report.captured.items()},
        promoted={name(c): piece_of(definition, s) for c, s in report.added("promotion").items()},
        into_reserve=reserve[1],
        out_of_reserve=reserve[-1],
        ends_turn=report.ends_turn,
        rules=rules,
    )


def firings(report: Report) -> list[Firing]:
    """In the order in which a reader should hear of them."""
    fired = list(common_effects.moving(report))
    for part in report.definition.parts:
        fired += part.effects(report)
    fired += common_effects.checking(report)
    if report.ending:
        ending = _ending(report)
        fired += [ending] * all(firing.name != ending.name for firing in fired)
    return fired


def _ending(report: Report) -> Firing:
    """Every ending fires like this, unless its part has said more. The page announces it itself."""
    reason = _END_REASONS[report.ending]
    winner = None if report.winner is None else report.definition.sides[report.winner].name
    sentence = result_sentence(winner, reason.sentence)
    return Firing(reason.name.lower(), (), sentence, is_quiet=True, topic=reason.topic)


def named_effects(definition: Definition) -> Iterator[NamedEffect]:
    yield from common_effects.named_effects(definition)
    # Ways to win come last, as they do in a game.
    for part in sorted(definition.parts, key=lambda part: part.section == "winning"):
        yield from part.named_effects()


def asks_in(turn: TurnState) -> list[Ask]:
    """In the order of the legal steps that answer them."""
    asks = [ask for part in turn.definition.parts for ask in part.asks(turn)]
    return [ask for action in turn.actions for ask in asks if ask.action == action]

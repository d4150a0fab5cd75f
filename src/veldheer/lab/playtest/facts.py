"""What a playtest wants to know of one game. The worker finds it out, by replaying the game."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from operator import sub
from typing import NamedTuple

from veldheer.board.board import Board, position_of
from veldheer.board.step import Step
from veldheer.core.perft import count_turns_up_to
from veldheer.core.setup import Setup, setup_of
from veldheer.lab.match.openings import Opening
from veldheer.lab.match.referee import PlayedGame
from veldheer.lab.playtest.special_rules import RuleWatcher
from veldheer.rules.definition import Definition

# By kind: White's lead over Black, less that at the start, since the armies may differ.
Surplus = tuple[int, ...]

# A surplus that stands for fewer turns may be the middle of an exchange.
_SETTLED_TURNS = 4
# With a greater one the game is mostly over, and says little about any one piece.
_MOST_SURPLUS = 5
_MOST_SURPLUSES = 8
_MOST_CHOICES_COUNTED = 1_000_000
_CHANGES_MATERIAL = frozenset({"capture", "promotion"})

_step_of = lru_cache(maxsize=20_000)(Step)


class GameFacts(NamedTuple):
    number: int
    # The start, and all the turns.
    record: Opening
    result: str
    ending: str
    # The legal whole turns, before each turn.
    choices: list[int]
    rules_used: Counter[str]
    # The cells that White and Black moved or placed a piece on, and those of captures and drops.
    arrivals: tuple[Counter[str], Counter[str]]
    captures: Counter[str]
    drops: Counter[str]
    surpluses: list[Surplus]


def white_points(result: str) -> float:
    """An unfinished game gives half a point, as a draw does."""
    return {"1-0": 1.0, "0-1": 0.0}.get(result, 0.5)


def count_choices(board: Board) -> int:
    return count_turns_up_to(position_of(board), _MOST_CHOICES_COUNTED)


class Observer:
    def __init__(self, definition: Definition) -> None:
        self._definition, self._watcher = definition, RuleWatcher(definition)

    def facts_of(self, game: PlayedGame) -> GameFacts:
        board, watcher = game.board.root(), self._watcher
        record = Opening(board.fen(), tuple(move.uci() for move in game.board.move_stack))
        used, captures, arrivals = Counter[str](), Counter[str](), (Counter[str](), Counter[str]())
        drops, position = Counter[str](), position_of(board)
        setup = setup_of(position)
        first_lead = lead = self._lead(setup)
        choices, leads = [], []
        for turn in record.turns:
            choices.append(count_choices(board))
            leads.append(lead)
            if watcher.is_capture_barred(setup):
                used["shelter"] += 1
            for index, step in enumerate(map(_step_of, turn.split(","))):
                board.push_step(step)
                before, setup = setup, setup_of(position)
                rules = list(watcher.used_by(step, before, setup, is_first=index == 0))
                for rule in rules:
                    used[rule] += 1
                if step.cell and step.action != "rotate":
                    arrivals[before.color][step.cell] += 1
                    if "capture" in rules:
                        captures[step.cell] += 1
                    elif "drop" in rules:
                        drops[step.cell] += 1
                if step.action == "place" or not _CHANGES_MATERIAL.isdisjoint(rules):
                    lead = self._lead(setup)
            if board.pending_steps:
                board.push_step(_step_of("end"))
                setup = setup_of(position)
            if board.is_check():
                used["check"] += 1
        return GameFacts(
            number=game.number,
            record=record,
            result=game.result,
            ending=game.ending,
            choices=choices,
            rules_used=used,
            arrivals=arrivals,
            captures=captures,
            drops=drops,
            surpluses=self._settled(leads, first_lead),
        )

    def _lead(self, setup: Setup) -> list[int]:
        """By kind: how many more White has than Black, on the board and in hand."""
        definition, states = self._definition, self._definition.states
        lead = list(map(sub, *setup.reserves)) if definition.drop else [0] * len(definition.kinds)
        for number in filter(None, setup.cells):
            lead[states[number].kind.number] += 1 - 2 * states[number].color
        return lead

    def _settled(self, leads: list[list[int]], first: list[int]) -> list[Surplus]:
        # With drops, a capture is one piece less for one side and one more for the other.
        most = _MOST_SURPLUS * (2 if self._definition.drop else 1)
        lasting = (lead for lead, run in groupby(leads) if len(list(run)) >= _SETTLED_TURNS)
        surpluses = dict.fromkeys(tuple(map(sub, lead, first)) for lead in lasting)
        return [each for each in surpluses if sum(map(abs, each)) <= most][:_MOST_SURPLUSES]

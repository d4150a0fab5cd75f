"""Searches ever deeper, for one best line or several."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.core.evaluation.evaluate import MAX_EVALUATION
from veldheer.core.search.searcher import MAX_DEPTH, Searcher
from veldheer.core.search.state import WIN
from veldheer.core.steps import NO_STEP


class Finding(NamedTuple):
    score: int
    # As the core writes them.
    steps: list[int]

    @property
    def turns_left(self) -> int | None:
        """Of both sides, if the end of the game is in sight."""
        return WIN - abs(self.score) if abs(self.score) > MAX_EVALUATION else None

    @property
    def wins_in(self) -> int | None:
        turns = self.turns_left
        return None if turns is None else (turns + 1) // 2 * (1 if self.score > 0 else -1)


class Depth(NamedTuple):
    number: int
    # The best first.
    findings: list[Finding]
    # If not, a limit cut it off, and it keeps some of what the depth before had found.
    is_whole: bool


_NOTHING = Finding(0, [NO_STEP])


def deepen(searcher: Searcher, line_count: int = 1, first_depth: int = 1) -> Iterator[Depth]:
    """Ends at the greatest depth, or with the one that a limit cuts off."""
    before: list[Finding] = []
    for number in range(first_depth, MAX_DEPTH + 1):
        found: list[Finding] = []
        is_whole = True
        while is_whole and len(found) < line_count:
            taken = [finding.steps[0] for finding in found]
            if line_count > 1:
                searcher.bar(taken)
            guess = next((old for old in before if old.steps[0] not in taken), _NOTHING)
            is_whole = searcher.deepen(number, guess.score, guess.steps[0])
            if not (steps := searcher.line()):
                break
            found.append(Finding(searcher.score(), steps))
        found.sort(key=lambda finding: -finding.score)
        if not (is_whole and found):
            taken = [finding.steps[0] for finding in found]
            found += [old for old in before if old.steps[0] not in taken]
        before = found[:line_count]
        yield Depth(number, before, is_whole)
        if not is_whole:
            return

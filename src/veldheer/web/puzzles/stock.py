"""The puzzles of one game that one visitor can get, and how they went. It blocks its thread."""

from collections import Counter
from collections.abc import Iterable

from veldheer.i18n import Joined, Message, Phrase
from veldheer.play.puzzles.choosing import in_order
from veldheer.play.service import NoSuchGameError
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.shipped import puzzles as shipped_puzzles
from veldheer.tactics.themes import theme_titles
from veldheer.web.context import RequestContext
from veldheer.web.puzzles.models import PuzzleWish, SolverStanding, ThemeChoice

# Choices beside the themes.
OWN, MISSED = "own", "missed"


def game_puzzles(context: RequestContext, game: str) -> list[Puzzle]:
    """Those that ship with it, or were found for its design. None is from a player's own games."""
    rules = context.catalogue.rules(game)
    return shipped_puzzles(rules) or context.design_puzzles.of(rules, game)


class Stock:
    def __init__(self, context: RequestContext, game: str) -> None:
        self._context, self.rules = context, context.catalogue.rules(game)
        self.own = context.own_puzzles.of(self.rules)
        self.rating, self.memories = context.puzzle_results.of(self.rules)
        self._puzzles = {name: own.puzzle for name, own in self.own.items()}
        self._add(game_puzzles(context, game))
        # Somebody else's puzzle that came by a link comes back too.
        returning = {name for name, memory in self.memories.items() if memory.due is not None}
        if linked := returning - self._puzzles.keys():
            self._add(context.own_puzzles.of_anybody(self.rules, linked))

    def __len__(self) -> int:
        return len(self._puzzles)

    def _add(self, puzzles: Iterable[Puzzle]) -> None:
        for puzzle in puzzles:
            self._puzzles.setdefault(puzzle.id, puzzle)

    def find(self, name: str) -> Puzzle:
        if name not in self._puzzles and name.isascii() and name.isalnum():
            self._add(self._context.own_puzzles.of_anybody(self.rules, [name]))
        if name not in self._puzzles:
            raise NoSuchGameError(Message("there is no such puzzle; it may have been removed"))
        return self._puzzles[name]

    def candidates(self, wish: PuzzleWish) -> list[Puzzle]:
        """The most fitting first. A theme that this game does not have stands for all."""
        theme = wish.theme if wish.theme in self._counts() else ""
        return in_order(
            (puzzle for name, puzzle in self._puzzles.items() if theme in self._themes_of(name)),
            self.memories,
            self.rating.value,
            now=self._context.now(),
            after=wish.after,
            skipped=wish.skipped,
        )

    def standing(self) -> SolverStanding:
        counts, language = self._counts(), self._context.language
        titles: dict[str, Phrase] = {
            "": Message("All puzzles"),
            OWN: Message("From my own games"),
            MISSED: Message("Missed earlier"),
            **theme_titles(self.rules),
        }
        themes = [
            ThemeChoice(name=name, title=title.render(language), count=counts[name])
            for name, title in titles.items()
            if name in counts
        ]
        tally = self.tally().render(language)
        return SolverStanding(rating=round(self.rating.value), tally=tally, themes=themes)

    def tally(self) -> Phrase:
        memories = [self.memories[name] for name in self._puzzles.keys() & self.memories]
        missed = sum(memory.is_missed for memory in memories)
        solved = Message(
            "Solved: {solved} of {count}.", solved=len(memories) - missed, count=len(self)
        )
        again = Message("To try again: {count}.", count=missed)
        return Joined([solved, again]) if missed else solved

    def _counts(self) -> Counter[str]:
        counts = Counter(dict.fromkeys(("", OWN, MISSED), 0))
        counts.update(theme for name in self._puzzles for theme in self._themes_of(name))
        return counts

    def _themes_of(self, name: str) -> list[str]:
        is_missed = name in self.memories and self.memories[name].is_missed
        return ["", *self._puzzles[name].themes, *[OWN] * (name in self.own), *[MISSED] * is_missed]

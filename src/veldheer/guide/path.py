"""Puts a game's learning path together, from the topics of its rules page and more exercises."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from veldheer.board.games import Rules, loaded_game
from veldheer.guide.content import Example, Section, Topic
from veldheer.guide.examples.arranged import Arranger
from veldheer.guide.examples.checks import giving_check_examples, ways_out_examples
from veldheer.guide.examples.collecting import Collecting
from veldheer.guide.examples.played import played_examples
from veldheer.guide.examples.safety import fleeing_examples, free_piece_examples
from veldheer.guide.examples.staged import Stage
from veldheer.guide.examples.winning import winning_examples
from veldheer.guide.figures import MOST_PRACTISED
from veldheer.guide.page import guide_for, landing_words
from veldheer.guide.practice import NoPracticeError
from veldheer.i18n import Message, Phrase
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.part import RulesPage

MOST_STARS = 3
# The computer's levels that are to be beaten, by the key of their step.
LEVEL_STEPS = {f"level-{level}": level for level in (1, 2, 3)}


class Chapter(NamedTuple):
    title: Phrase
    # Stars are stored under a step's key. One without examples is only read, or else a level.
    steps: Sequence[Topic]


@lru_cache(maxsize=32)
def path_for(rules: Rules, *, is_builtin: bool) -> list[Chapter]:
    """`is_builtin` is part of the cache's key, as for `guide_for`."""
    return _Planner(rules, is_builtin=is_builtin).chapters()


class _Planner:
    def __init__(self, rules: Rules, *, is_builtin: bool) -> None:
        self._rules, self._definition = rules, loaded_game(rules).definition
        sections = guide_for(rules, is_builtin=is_builtin).sections
        self._sections = {
            s.key: s for s in (_completed(rules, sections) if is_builtin else sections)
        }
        self._arranger, self._stage = Arranger(rules), Stage(rules)
        self._collecting: Collecting | None = None
        with suppress(NoPracticeError):
            self._collecting = Collecting(rules)

    def chapters(self) -> list[Chapter]:
        moving = [
            Chapter(Message("How the pieces move"), list(map(self._piece, self._topics("pieces")))),
            Chapter(Message("The figures on the board"), self._topics("figures")[:MOST_PRACTISED]),
        ]
        if any(kind.moves_as_figure for kind in self._definition.kinds):
            moving.reverse()
        winning = [topic for topic in self._topics("winning") if topic.key != "check"]
        draws = [topic for topic in self._topics("draws") if topic.examples]
        chapters = [
            *moving,
            Chapter(Message("Capturing and staying safe"), [*self._safety(), *self._check()]),
            Chapter(Message("How to win"), winning),
            Chapter(Message("Special rules"), list(self._with_drills(self._topics("special")))),
            Chapter(Message("When nobody wins"), draws),
            Chapter(Message("Now win!"), [*self._win_in_one(winning), *_levels()]),
        ]
        return [chapter for chapter in chapters if chapter.steps]

    def _topics(self, section: str) -> list[Topic]:
        return list(self._sections[section].topics) if section in self._sections else []

    def _piece(self, topic: Topic) -> Topic:
        state, collecting = topic.piece, self._collecting
        if not (state and collecting) or state.kind.imitates:
            return topic
        examples = [collecting.in_a_row(state)]
        # A promoted piece comes late in a long row, and mostly repeats what is known.
        if not state.kind.is_turned:
            examples.append(collecting.with_detours(state))
        reaches = self._definition.reach[state.number]
        if self._definition.loses_pieces and any(r.captures & ~r.moves for r in reaches):
            # What a figure does differently is practised with that figure.
            examples += [] if state.kind.moves_as_figure else [collecting.captures(state)]
        return topic._replace(examples=[*filter(None, examples), *topic.examples])

    def _safety(self) -> Iterator[Topic]:
        definition, arranger = self._definition, self._arranger
        if not definition.loses_pieces:
            return
        if collecting := self._collecting:
            hunters = arranger.fighters(WHITE if arranger.armies[BLACK] else BLACK)
            strongest = sorted(hunters, key=lambda s: -self._rules.piece_value(s.kind.letter))
            examples = filter(None, map(collecting.captures, strongest[2::-1]))
            yield from _step("capturing", Message("Capturing"), landing_words(definition), examples)
        # Where pieces are to be lost, or captures must be made, this would be bad advice.
        if definition.loses_to_win or any(part.forces_captures() for part in definition.parts):
            return
        text = Message(
            "A piece is attacked if your opponent could capture it in the next turn. "
            "Before you move, look where each piece of the other side can go."
        )
        yield from _step("fleeing", Message("Staying safe"), [text], fleeing_examples(arranger))
        text = Message(
            "A piece is protected if your opponent can capture straight back when you take it. "
            "A piece that is not protected is yours for free."
        )
        yield from _step("free", Message("Pieces for free"), [text], free_piece_examples(arranger))

    def _check(self) -> Iterator[Topic]:
        for topic in (topic for topic in self._topics("winning") if topic.key == "check"):
            escapes = [one for one in topic.examples if one.board(self._rules).is_check()]
            checks = [one for one in topic.examples if one not in escapes]
            checks[:0] = giving_check_examples(self._arranger)
            yield from _step(topic.key, topic.title, topic.text, checks)
            examples = [*ways_out_examples(self._arranger), *escapes]
            yield from _step("out-of-check", Message("Getting out of check"), topic.text, examples)

    def _with_drills(self, topics: Iterable[Topic]) -> Iterator[Topic]:
        page = RulesPage(self._rules.start_fen(), is_on_screen=True)
        parts = {
            text.key: part for part in self._definition.parts for text in [*part.texts(page)][:1]
        }
        for topic in topics:
            yield topic
            for drill in parts[topic.key].drills() if topic.key in parts else ():
                examples = filter(None, map(self._stage.staged_example, drill.stagings))
                yield from _step(drill.key, drill.title, topic.text, examples)

    def _win_in_one(self, winning: Iterable[Topic]) -> Iterator[Topic]:
        shown = (example for topic in winning for example in topic.examples)
        examples = winning_examples(self._rules, self._arranger, shown)
        text = Message("You know the rules. Can you see how to win, without being told the move?")
        return _step("win-in-one", Message("Win in one move"), [text], examples)


def _step(
    key: str, title: Phrase, text: Iterable[Phrase], examples: Iterable[Example]
) -> Iterator[Topic]:
    """Nothing, if no exercise was found for it."""
    if found := list(examples):
        yield Topic(key, title, list(text), examples=found)


def _completed(rules: Rules, sections: Sequence[Section]) -> Sequence[Section]:
    """A game of the collection has rules that its page tells without an exercise."""
    if all(topic.examples for s in sections if s.key == "special" for topic in s.topics):
        return sections
    played = played_examples(rules)

    def completed(topic: Topic) -> Topic:
        is_missing = not topic.examples and topic.key in played
        return topic._replace(examples=[played[topic.key]]) if is_missing else topic

    return [section._replace(topics=list(map(completed, section.topics))) for section in sections]


def _levels() -> Iterator[Topic]:
    text = Message(
        "Win a whole game against the computer, and then come back here for your stars. "
        "You get three if you take no move back."
    )
    for key, level in LEVEL_STEPS.items():
        yield Topic(key, Message("Beat level {level}", level=level), [text])

"""Puts a game's rules page together."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.guide.content import Example, Guide, Section, Topic
from veldheer.guide.examples.ended import ended_examples
from veldheer.guide.examples.played import played_examples, shuffled_example
from veldheer.guide.examples.repeated import drawn_examples
from veldheer.guide.examples.staged import Stage
from veldheer.guide.figures import MOST_PRACTISED, figure_topics
from veldheer.guide.hexagon_words import hexagon_basics
from veldheer.guide.notes import Notes, notes_for
from veldheer.guide.pieces import piece_topics
from veldheer.i18n import Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.part import RulesPage
from veldheer.rules.primitives import ChecksGiven, DeadMaterial, EndCondition, NoSteps, PieceCount
from veldheer.rules.wording import cell_word


@lru_cache(maxsize=32)
def guide_for(rules: Rules, *, is_builtin: bool) -> Guide:
    """`is_builtin` is part of the cache's key: a copy of a built-in file has equal rules."""
    definition, notes = loaded_game(rules).definition, notes_for(rules)
    stage = Stage(rules)
    pieces, figures = list(piece_topics(definition, stage)), figure_topics(definition, stage)
    found = {} if is_builtin else played_examples(rules)
    fens = [example.fen for topic in pieces + figures for example in topic.examples]
    found |= _staged_examples(rules, stage, notes)
    found |= ended_examples(rules, _endings_to_show(rules, {*found, *notes.examples}))
    found |= drawn_examples(rules, [*fens, rules.start_fen()])
    if shuffled := shuffled_example(rules):
        found["shuffle"] = shuffled
    return _assembled(rules, notes, pieces, figures, found, is_on_screen=True)


def _staged_examples(rules: Rules, stage: Stage, notes: Notes) -> Iterator[tuple[str, Example]]:
    """By topic, where we have written none by hand."""
    page = RulesPage(rules.start_fen(), is_on_screen=True)
    for part in loaded_game(rules).definition.parts:
        topic = next((text.key for text in part.texts(page)), "")
        if topic not in notes.examples and (example := stage.staged_example(part.stagings())):
            yield topic, example
        for condition in (one for one in part.primitives() if isinstance(one, EndCondition)):
            topic = part.topic_of(condition.reason, page)
            if topic not in notes.examples and (example := stage.winning_example(condition)):
                yield topic, example


def _endings_to_show(rules: Rules, shown: set[str]) -> dict[str, str]:
    """The topics that lack an exercise, by each termination that one move can bring about."""
    definition = loaded_game(rules).definition
    page = RulesPage(rules.start_fen(), is_on_screen=True)
    topics = {
        reason.name: part.topic_of(reason, page)
        for reason, test, *_ in definition.end_conditions
        if isinstance(test, PieceCount | ChecksGiven | NoSteps | DeadMaterial)
        for part in definition.parts
        if reason in part.end_reasons
    }
    return {name: topic for name, topic in topics.items() if topic not in shown}


def printed_guide(rules: Rules) -> Guide:
    """The same text, without the exercises and what else holds only on a screen."""
    definition, notes = loaded_game(rules).definition, notes_for(rules)
    rulings = {key: text for key, text in notes.rulings.items() if key not in notes.only_on_screen}
    notes = notes._replace(rulings=rulings, examples={})
    pieces, figures = list(piece_topics(definition, None)), figure_topics(definition, None)
    return _assembled(rules, notes, pieces, figures, {}, is_on_screen=False)


def _assembled(
    rules: Rules,
    notes: Notes,
    pieces: list[Topic],
    figures: list[Topic],
    found: dict[str, Example],
    *,
    is_on_screen: bool,
) -> Guide:
    definition = loaded_game(rules).definition
    tapping = Message("The marks show where a piece can go. Tap one to move there.")
    about_pieces: list[Phrase] = [tapping] if is_on_screen else []
    remarks: dict[str, list[Phrase]] = defaultdict(list)
    for key, remark in (remark for part in definition.parts[::-1] for remark in part.remarks()):
        remarks[key].append(remark)
    about_pieces += remarks["pieces"]
    topics: dict[str, list[Topic]] = defaultdict(list)
    page = RulesPage(rules.start_fen(), is_on_screen)
    # A later part can replace an earlier one's text, by giving its own the same key.
    texts = {rule.key: rule for part in definition.parts for rule in part.texts(page)}
    ruled_out = {key for rule in texts.values() for key in rule.rules_out}
    told = (rule for rule in texts.values() if rule.key not in ruled_out)
    for rule in sorted(told, key=lambda rule: not rule.comes_first):
        details = [*rule.details, *remarks[rule.key]]
        topics[rule.section].append(Topic(rule.key, rule.title, rule.text, details))
    about_figures = Message("What is printed under a piece matters. Look before you move!")
    about_draws = Message(
        "In a draw nobody wins. You can agree on one together, and it also happens in these ways."
    )
    if len(topics["draws"]) == 1:
        about_draws = Message(
            "In a draw nobody wins. You can agree on one together, and there is one other way."
        )
    sections = [
        Section("pieces", Message("The pieces"), about_pieces, pieces),
        Section(
            "figures",
            Message("The figures on the board"),
            [about_figures],
            figures,
            is_gallery=len(figures) > MOST_PRACTISED,
        ),
        Section("winning", Message("How to win"), [], topics["winning"]),
        Section("special", Message("Special rules"), [], topics["special"]),
        Section("draws", Message("When nobody wins"), [about_draws], topics["draws"]),
    ]
    return Guide(
        introduction=notes.introduction,
        basics=_basics(
            definition, WHITE if Board(game=rules).turn else BLACK, remarks["capturing"]
        ),
        board=notes.board,
        sections=[_annotated(section, notes, found) for section in sections if section.topics],
    )


def _basics(definition: Definition, first: int, about_capturing: list[Phrase]) -> list[Phrase]:
    return [
        Message(
            "{white} plays against {black}. You take turns, and you may not skip one.",
            white=definition.sides[WHITE].name,
            black=definition.sides[BLACK].name,
        ),
        Message("{side} goes first.", side=definition.sides[first].name),
        *landing_words(definition),
        *about_capturing,
        *_about_cells(definition),
    ]


def _about_cells(definition: Definition) -> list[Phrase]:
    if definition.geometry.has_hexagons:
        return hexagon_basics(definition)
    names = Message(
        "Each {cell} has a name, such as {name}: the letter of its column, "
        "then the number of its row.",
        cell=cell_word(definition),
        name=definition.geometry.names[0],
    )
    return [names]


def landing_words(definition: Definition) -> Iterator[Phrase]:
    if any(part.takes_own_pieces() for part in definition.parts):
        yield Message("In your turn you move one of your pieces.")
    else:
        yield Message(
            "In your turn you move one of your pieces. It may never land on another of your own."
        )
    if not any(reach.captures for state in definition.states for reach in definition.reach[state]):
        yield Message("It may not land on a piece of the other side either: nothing is captured.")
    elif not definition.loses_pieces:
        yield Message("Land on a piece of the other side, and the two change places.")
    elif any(part.forces_captures() for part in definition.parts):
        yield Message("Land on a piece of the other side, and you capture it: it leaves the board.")
    else:
        yield Message(
            "Land on a piece of the other side, and you capture it: it leaves the board. "
            "You never have to capture just because you can."
        )


def _annotated(section: Section, notes: Notes, found: dict[str, Example]) -> Section:
    def noted(texts: dict[str, Phrase], key: str) -> list[Phrase]:
        return [texts[key]] if key in texts else []

    def annotated(topic: Topic) -> Topic:
        ours = topic.details if notes.details_are_rulings else ()
        fallback = [found[topic.key]] if topic.key in found else topic.examples
        return topic._replace(
            text=[*topic.text, *noted(notes.remarks, topic.key)],
            details=() if ours else topic.details,
            rulings=[*ours, *noted(notes.rulings, topic.key)],
            examples=notes.examples.get(topic.key, fallback),
        )

    return section._replace(
        topics=[annotated(topic) for topic in section.topics if topic.key not in notes.left_out],
        rulings=noted(notes.rulings, section.key),
    )

"""Puts a game's rules page together."""

from functools import lru_cache

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.guide import endings, topics
from veldheer.guide.content import Example, Guide, Section, Topic
from veldheer.guide.examples.played import played_examples, shuffled_example
from veldheer.guide.examples.repeated import drawn_examples
from veldheer.guide.examples.staged import Stage
from veldheer.guide.figures import MOST_PRACTISED, figure_topics
from veldheer.guide.notes import Notes, notes_for
from veldheer.guide.pieces import piece_topics
from veldheer.guide.wording import cell_word
from veldheer.i18n import Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE


@lru_cache(maxsize=32)
def guide_for(rules: Rules, *, is_builtin: bool) -> Guide:
    """`is_builtin` is part of the cache's key: a copy of a built-in file has equal rules."""
    definition, notes = loaded_game(rules).definition, notes_for(rules)
    stage = Stage(rules)
    pieces, figures = list(piece_topics(definition, stage)), figure_topics(definition, stage)
    found = {} if is_builtin else played_examples(rules)
    fens = [example.fen for topic in pieces + figures for example in topic.examples]
    if not is_builtin and (declared := stage.declaration()):
        found["declaration"] = declared
    found |= drawn_examples(rules, [*fens, rules.start_fen()])
    if definition.shuffle and (shuffled := shuffled_example(rules)):
        found["shuffle"] = shuffled
    return _assembled(rules, notes, pieces, figures, found, is_on_screen=True)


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
    special = list(topics.special(rules, is_on_screen=is_on_screen))
    if definition.rotation:
        about_pieces.append(
            Message("Ahead means the way that a piece faces. Rotate it, and its moves turn too.")
        )
    about_figures = Message("What is printed under a piece matters. Look before you move!")
    about_draws = Message(
        "In a draw nobody wins. You can agree on one together, and it also happens in these ways."
    )
    draws = list(endings.draws(definition))
    if len(draws) == 1:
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
        Section("winning", Message("How to win"), [], list(endings.winning(definition))),
        Section("special", Message("Special rules"), [], special),
        Section("draws", Message("When nobody wins"), [about_draws], draws),
    ]
    return Guide(
        introduction=notes.introduction,
        basics=_basics(definition, WHITE if Board(game=rules).turn else BLACK),
        board=notes.board,
        sections=[_annotated(section, notes, found) for section in sections if section.topics],
    )


def _basics(definition: Definition, first: int) -> list[Phrase]:
    capturing = [
        Message(
            "Land on a piece of the other side, and you capture it: it leaves the board. "
            "You never have to capture just because you can."
        )
    ]
    if definition.drop:
        capturing.append(
            Message(
                "What you capture goes into your hand. In a later turn you may, instead of "
                "moving, drop it on the board as a piece of your own."
            )
        )
    return [
        Message(
            "{white} plays against {black}. You take turns, and you may not skip one.",
            white=definition.sides[WHITE].name,
            black=definition.sides[BLACK].name,
        ),
        Message("{side} goes first.", side=definition.sides[first].name),
        Message(
            "In your turn you move one of your pieces. It may never land on another of your own."
        ),
        *capturing,
        Message(
            "Each {cell} has a name, such as {name}: the letter of its column, "
            "then the number of its row.",
            cell=cell_word(definition),
            name=definition.geometry.names[0],
        ),
    ]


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

"""Puts a game's rules page together."""

from collections.abc import Iterator
from functools import lru_cache

from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.guide import topics
from veldheer.guide.content import Example, Guide, Section, Topic
from veldheer.guide.finding import drawn_examples, played_examples, shuffled_example
from veldheer.guide.notes import Notes, notes_for
from veldheer.guide.staging import Stage
from veldheer.guide.wording import arrow_words, cell_word, movement_words, zone_words
from veldheer.i18n import LANGUAGES, Message, Phrase
from veldheer.render.figures import figure_picture
from veldheer.render.pieces import piece_picture
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.pieces import Figure, Kind


@lru_cache(maxsize=32)
def guide_for(rules: Rules, *, is_builtin: bool) -> Guide:
    """`is_builtin` is part of the cache's key: a copy of a built-in file has equal rules."""
    definition, notes = loaded_game(rules).definition, notes_for(rules)
    stage = Stage(rules)
    pieces, figures = list(_pieces(definition, stage)), list(_figures(definition, stage))
    found = {} if is_builtin else played_examples(rules)
    fens = [example.fen for topic in pieces + figures for example in topic.examples]
    found |= drawn_examples(rules, [*fens, rules.start_fen()])
    if definition.shuffle and (shuffled := shuffled_example(rules)):
        found["shuffle"] = shuffled
    return _assembled(definition, notes, pieces, figures, found, is_on_screen=True)


def printed_guide(rules: Rules) -> Guide:
    """The same text, without the exercises and what else holds only on a screen."""
    definition, notes = loaded_game(rules).definition, notes_for(rules)
    rulings = {key: text for key, text in notes.rulings.items() if key not in notes.only_on_screen}
    notes = notes._replace(rulings=rulings, examples={})
    pieces, figures = list(_pieces(definition, None)), list(_figures(definition, None))
    return _assembled(definition, notes, pieces, figures, {}, is_on_screen=False)


def _assembled(
    definition: Definition,
    notes: Notes,
    pieces: list[Topic],
    figures: list[Topic],
    found: dict[str, Example],
    *,
    is_on_screen: bool,
) -> Guide:
    tapping = Message("The marks show where a piece can go. Tap one to move there.")
    about_pieces: list[Phrase] = [tapping] if is_on_screen else []
    special = list(topics.special(definition, is_on_screen=is_on_screen))
    if definition.rotation:
        about_pieces.append(
            Message("Ahead means the way that a piece faces. Rotate it, and its moves turn too.")
        )
    about_figures = Message("What is printed under a piece matters. Look before you move!")
    about_draws = Message(
        "In a draw nobody wins. You can agree on one together, and it also happens in these ways."
    )
    sections = [
        Section("pieces", Message("The pieces"), about_pieces, pieces),
        Section("figures", Message("The figures on the board"), [about_figures], figures),
        Section("winning", Message("How to win"), [], list(topics.winning(definition))),
        Section("special", Message("Special rules"), [], special),
        Section(
            "draws", Message("When nobody wins"), [about_draws], list(topics.draws(definition))
        ),
    ]
    return Guide(
        introduction=notes.introduction,
        basics=_basics(definition),
        board=notes.board,
        sections=[_annotated(section, notes, found) for section in sections if section.topics],
    )


def _basics(definition: Definition) -> list[Phrase]:
    return [
        Message(
            "{white} plays against {black}. You take turns, and you may not skip one.",
            white=definition.sides[WHITE].name,
            black=definition.sides[BLACK].name,
        ),
        Message(
            "{side} goes first.", side=definition.sides[definition.start.split()[1] == "b"].name
        ),
        Message(
            "In your turn you move one of your pieces. It may never land on another of your own."
        ),
        Message(
            "Land on a piece of the other side, and you capture it: it leaves the board. "
            "You never have to capture just because you can."
        ),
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
        topics=list(map(annotated, section.topics)), rulings=noted(notes.rulings, section.key)
    )


def _pieces(definition: Definition, stage: Stage | None) -> Iterator[Topic]:
    shown: set[str | None] = set()
    for kind in definition.kinds:
        text = movement_words(definition, kind.movements, rotates=bool(definition.rotation))
        if kind.moves_as_figure:
            text.append(
                Message(
                    "Moves and captures like the figure that it stands on. "
                    "So after each move it may have new powers."
                )
            )
        if not text:
            text.append(Message("This piece never moves."))
        if any(kind.never_on):
            zone = zone_words(definition, kind.never_on)
            text.append(Message("It may never stand on {zone}.", zone=zone))
        if kind.number == definition.ending.king:
            text.append(Message("This is your most important piece. Keep it safe!"))
        state = definition.facing_forward(WHITE, kind.number)
        # Pieces that move as their figure would all get the same diagram, so vary the figure.
        figures = definition.geometry.figures
        fresh = [cell for cell, code in enumerate(figures) if code not in shown]
        example = stage.example([kind], fresh) if stage and kind.moves_as_figure else None
        if stage and not example:
            example = stage.example([kind], range(len(figures)))
        if example and (origin := Move(example.turn).from_cell):
            shown.add(figures[definition.geometry.cell_named[origin]])
        yield Topic(
            f"piece-{kind.letter}",
            kind.name,
            text,
            examples=[example] if example else [],
            picture={each: piece_picture(definition, state, True, each) for each in LANGUAGES},
        )


def _figures(definition: Definition, stage: Stage | None) -> Iterator[Topic]:
    for code, figure in definition.figures.items():
        cells = [cell for cell, on in enumerate(definition.geometry.figures) if on == code]
        if not cells:
            continue
        text = [arrow_words(figure.arrows)] if figure.arrows else []
        text += movement_words(definition, figure.movements)
        if figure.shelters:
            text.append(Message("This is also a safe place: see the special rules."))
        users = [kind for kind in definition.kinds if uses_figure(kind, figure)]
        example = stage.example(users or definition.kinds, cells) if stage else None
        yield Topic(
            f"figure-{code}",
            figure.name,
            text or [Message("This figure changes nothing.")],
            examples=[example] if example else [],
            picture=dict.fromkeys(LANGUAGES, figure_picture(definition, code)),
        )


def uses_figure(kind: Kind, figure: Figure) -> bool:
    follows_arrows = any(movement.follows_arrows for movement in kind.movements)
    return bool((kind.moves_as_figure and figure.movements) or (follows_arrows and figure.arrows))

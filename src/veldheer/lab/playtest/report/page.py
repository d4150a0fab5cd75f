"""The report as one HTML file, without scripts, that needs nothing else."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from veldheer.board.board import Board
from veldheer.board.outcome import result_text
from veldheer.i18n import Message, Phrase
from veldheer.lab.match.openings import Opening
from veldheer.lab.playtest.facts import GameFacts
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.player import VARIED_TURNS
from veldheer.lab.playtest.report import plots
from veldheer.lab.playtest.report.tables import (
    comparison_of,
    ending_name,
    names_of,
    settings_of,
    tables_of,
)
from veldheer.lab.playtest.verdict import remarks_on, verdict_of
from veldheer.lab.playtest.wording import Notated, side_name
from veldheer.render.diagram import svg

_DIAGRAMS_A_GAME = 4


class _Picture(NamedTuple):
    caption: Phrase
    image: Markup


class _Sample(NamedTuple):
    title: Phrase
    about: Phrase | None
    diagrams: list[_Picture]
    moves: Phrase


def report_page(columns: Sequence[Figures], language: str) -> str:
    def in_language(value: object) -> object:
        return value.render(language) if isinstance(value, Phrase) else value

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=in_language,
    )
    longest = max(max(figures.tally.lengths) for figures in columns)
    return templates.get_template("report.html").render(
        language=language,
        t=lambda template, **parts: Message(template, **parts).render(language),
        games=[
            _game(figures, name, longest, language)
            for figures, name in zip(columns, names_of(columns), strict=True)
        ],
        settings=settings_of(columns),
        comparison=comparison_of(columns),
        tables=tables_of(columns),
        bar=lambda interval: Markup(plots.interval_bar(interval)),
        varied_turns=VARIED_TURNS,
    )


def _game(figures: Figures, name: Phrase, longest: int, language: str) -> dict[str, Any]:
    tally, definition, playtest = figures.tally, figures.definition, figures.playtest
    lengths = Message("Share of the games, by their number of turns")
    choices = Message("Choices, from the first turn on")
    maps = {
        Message("Where {side} moves to", side=side_name(figures, True)): tally.arrivals[0],
        Message("Where {side} moves to", side=side_name(figures, False)): tally.arrivals[1],
        Message("Where captures are made"): tally.captures,
    }
    if definition.has_hands:
        maps[Message("Where pieces are dropped")] = tally.drops
    length_plot = plots.length_plot(tally.lengths, longest, lengths.render(language), language)
    choices_plot = plots.choices_plot(figures.choices_by_turn(), choices.render(language), language)
    return {
        "name": name,
        "definition": definition,
        "fen": playtest.fen,
        "start_count": playtest.start_count,
        "start": Markup(svg(playtest.board(), language=language)),
        "verdict": verdict_of(figures),
        "remarks": list(remarks_on(figures)),
        "plots": [_Picture(lengths, Markup(length_plot)), _Picture(choices, Markup(choices_plot))],
        "maps": [
            _Picture(
                label, Markup(plots.heat_map(definition, counts, label.render(language), language))
            )
            for label, counts in maps.items()
        ],
        "samples": _samples(figures, language),
    }


def _samples(figures: Figures, language: str) -> list[_Sample]:
    def sample(title: Phrase, about: Phrase | None, record: Opening) -> _Sample:
        moves = Notated(figures.playtest.rules, *record)
        return _Sample(title, about, _diagrams(figures, record, language), moves)

    samples, proof = [], figures.proof
    if proof and proof.line:
        samples.append(sample(Message("The forced win"), None, Opening(proof.fen, proof.line)))
    for game in figures.sample_games():
        about = Message(
            "game {number}: {ending}", number=game.number + 1, ending=ending_name(game.ending)
        )
        samples.append(sample(_title(figures, game), about, game.record))
    return samples


def _title(figures: Figures, game: GameFacts) -> Phrase:
    if game.result not in map(result_text, (True, False)):
        return Message("An unfinished game") if game.result == "*" else Message("A drawn game")
    side = side_name(figures, game.result == result_text(True))
    if game is figures.tally.quickest_win:
        return Message("The quickest win, by {side}", side=side)
    return Message("A win for {side}", side=side)


def _diagrams(figures: Figures, record: Opening, language: str) -> list[_Picture]:
    """At even distances up to the end; from the start if that is not the usual one."""
    rules, count = figures.playtest.rules, len(record.turns)
    shows_start = figures.playtest.start_count > 1 or count < _DIAGRAMS_A_GAME
    parts = _DIAGRAMS_A_GAME - shows_start
    shown = {round(count * part / parts) for part in range(1, parts + 1)}
    board = Board(record.fen, game=rules)
    start = _Picture(Message("The start"), Markup(svg(board, language=language)))
    diagrams = [start] if shows_start else []
    for played, turn in enumerate(record.turns, start=1):
        before = board.fen() if played in shown else None
        board.push_uci(turn)
        if before:
            caption = Message("After {move}", move=Notated(rules, before, [turn]))
            diagrams.append(_Picture(caption, Markup(svg(board, language=language))))
    return diagrams

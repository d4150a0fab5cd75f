"""A turn's effects as the page tells and marks them."""

from collections.abc import Callable, Sequence

from veldheer.board.board import Board
from veldheer.board.effects import firings
from veldheer.i18n import Listing, Message, Phrase
from veldheer.play.endings import side_name
from veldheer.rules.definition import Definition
from veldheer.rules.directions import seen_from
from veldheer.rules.report import Ask, Firing, Report
from veldheer.web.schemas.requests import Color, color_name
from veldheer.web.schemas.responses import Story, StoryLine


def story_of(
    reports: Sequence[Report], san: str | None, language: str, asks: Sequence[Ask] = ()
) -> dict[Color, Story]:
    """Of a whole turn, or of one under way, with the reasons for what that still asks."""
    fired = [
        (firing, report) for report in reports for firing in firings(report) if not firing.is_quiet
    ]
    fired += [
        (Firing(ask.name, (), ask.reason, is_news=True), reports[-1]) for ask in asks if ask.is_news
    ]
    color = color_name(not reports[0].color)
    return _from_both_sides(
        reports[0].definition,
        lambda: Story(color=color, san=san, lines=[_line(*one, language) for one in fired]),
    )


def skipped(board: Board, language: str) -> dict[Color, Story]:
    """For the turn from this board, which a record left out."""
    side = side_name(board.rules, board.turn)
    text = Message("{side} {deeds}.", side=side, deeds=Message("skips a turn")).render(language)
    line = StoryLine(rule="skip", text=text, cells=[], barred=[], is_news=False)
    story = Story(color=color_name(board.turn), san="--", lines=[line])
    return {"white": story, "black": story}


def has_news(reports: Sequence[Report]) -> bool:
    return any(firing.is_news for report in reports for firing in firings(report))


def advice_of(reports: Sequence[Report], san: str, language: str) -> dict[Color, Story]:
    """Steps that are yet to be made, in one sentence. What comes of them is left to be seen."""
    deeds: list[Phrase] = [one.deed for report in reports for one in firings(report) if one.deed]
    advice = Firing("hint", (), None, Listing(deeds or [Message("ends the turn")]))
    color = color_name(not reports[0].color)
    return _from_both_sides(
        reports[0].definition,
        lambda: Story(color=color, san=san, lines=[_line(advice, reports[0], language)]),
    )


def _line(firing: Firing, report: Report, language: str) -> StoryLine:
    return StoryLine(
        rule=firing.name,
        text=firing.told(report).render(language),
        cells=[report.name(cell) for cell in firing.cells if cell not in firing.barred],
        barred=list(map(report.name, firing.barred)),
        is_news=firing.is_news,
    )


def _from_both_sides(definition: Definition, tell: Callable[[], Story]) -> dict[Color, Story]:
    """Everybody at a game is sent the same, and may flip the board at any time."""
    with seen_from(white_below=True):
        story = tell()
    if not definition.has_facings:
        # Only a facing is told as a direction.
        return {"white": story, "black": story}
    with seen_from(white_below=False):
        return {"white": story, "black": tell()}

"""What the figures come to, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.outcome import result_text
from veldheer.i18n import Listing, Message, Phrase
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.special_rules import RULE_NAMES
from veldheer.lab.playtest.wording import Notated, Number, percent, side_name, span

# As distances from an even score.
_SLIGHT, _GREAT = 0.05, 0.10
# As shares of the games that nobody wins.
_NEARLY_ALL, _MOST = 0.9, 2 / 3
_SHORT_GAME_TURNS = 12
_MOST_CELLS_NAMED = 12
# In fewer games, a rule or a cell may go unused by chance.
_GAMES_TO_MISS = 50


class Verdict(NamedTuple):
    code: str
    headline: Phrase
    reason: Phrase
    # The side that wins too much.
    favours: bool | None = None


def verdict_of(figures: Figures) -> Verdict:
    return _forced_win(figures) or _no_wins(figures) or _advantage(figures) or _even(figures)


def _forced_win(figures: Figures) -> Verdict | None:
    proof = figures.proof
    if proof is None or proof.winner is None or not proof.line:
        return None
    side = side_name(figures, proof.winner)
    headline = Message("Broken: {side} wins by force", side=side)
    line = Notated(figures.playtest.rules, proof.fen, proof.line)
    reason = Message("Every defence was tried, and this one lasts longest: {line}", line=line)
    if len(proof.line) == 1:
        reason = Message("{side} wins on the first turn: {line}", side=side, line=line)
    if figures.playtest.start_count > 1:
        reason = Message("{reason} (from the start {fen})", reason=reason, fen=proof.fen)
    return Verdict("broken", headline, reason, proof.winner)


def _no_wins(figures: Figures) -> Verdict | None:
    undecided = figures.share(figures.draws + figures.unfinished)
    if undecided.value < _NEARLY_ALL or undecided.low <= 0.5:
        return None
    if figures.unfinished > figures.draws:
        return _endless(figures)
    return Verdict("drawn", Message("Drawn: hardly anybody can win"), _undecided(figures))


def _advantage(figures: Figures) -> Verdict | None:
    score = figures.score
    least_lead = max(score.low - 0.5, 0.5 - score.high)
    if least_lead <= 0 or abs(score.value - 0.5) <= _SLIGHT:
        return None
    color = figures.first_color == (score.value > 0.5)
    if least_lead > _GREAT:
        headline = Message("One-sided: {side} is losing", side=side_name(figures, not color))
        return Verdict("one_sided", headline, _scores(figures), color)
    headline = Message("{side} has the advantage", side=side_name(figures, color))
    return Verdict("advantage", headline, _scores(figures), color)


def _even(figures: Figures) -> Verdict:
    score, undecided = figures.score, figures.share(figures.draws + figures.unfinished)
    if undecided.value >= _MOST and undecided.low > 0.5:
        if figures.unfinished > figures.draws:
            return _endless(figures)
        return Verdict(
            "drawish", Message("Drawish: most games have no winner"), _undecided(figures)
        )
    if max(0.5 - score.low, score.high - 0.5) <= _GREAT and undecided.value < _MOST:
        return Verdict("balanced", Message("Balanced: both sides can win"), _scores(figures))
    return Verdict("unclear", Message("Too few games to tell"), _scores(figures))


def _endless(figures: Figures) -> Verdict:
    return Verdict("endless", Message("Endless: most games do not finish"), _undecided(figures))


def _scores(figures: Figures) -> Phrase:
    return Message(
        "{side} moves first, and scores {score} of the points (95% interval: {interval}).",
        side=side_name(figures, figures.first_color),
        score=percent(figures.score.value),
        interval=span(figures.score, is_share=True),
    )


def _undecided(figures: Figures) -> Phrase:
    return Message(
        "Of the games, {draws} are drawn and {unfinished} are left unfinished.",
        draws=percent(figures.draws / figures.games),
        unfinished=percent(figures.unfinished / figures.games),
    )


def remarks_on(figures: Figures) -> Iterator[Phrase]:
    """What else a designer should know."""
    tally, proof, depth = figures.tally, figures.proof, figures.depth_score
    if not figures.is_complete:
        yield Message("The playtest was stopped early, so long games may be missing.")
    if proof and proof.winner is not None and not proof.line:
        side = side_name(figures, proof.winner)
        yield Message("The engine sees a forced win for {side}, but has no proof.", side=side)
    is_missed = proof and proof.line and tally.results[result_text(proof.winner)] < figures.games
    if is_missed and figures.playtest.start_count == 1:
        yield Message("In its games, the engine thought too briefly to always find this win.")
    if 2 * figures.unfinished < figures.games:
        yield Message(
            "A typical game ends at turn {turns}, and {draws} of the games are drawn.",
            draws=percent(figures.draws / figures.games),
            turns=figures.median_length,
        )
    if depth and depth.low > 0.5:
        yield Message(
            "Deeper thought pays: with four times the nodes, the engine scores {score}.",
            score=percent(depth.value),
        )
    elif depth:
        yield Message("These games do not show that deeper thought pays.")
    if figures.median_length <= _SHORT_GAME_TURNS:
        yield Message("The games are very short.")
    if 2 * len(tally.fingerprints) < len(tally.evidence):
        yield Message(
            "The games vary little. Different ones: {count} of {games}.",
            count=Number(len(tally.fingerprints)),
            games=Number(len(tally.evidence)),
        )
    if figures.games < _GAMES_TO_MISS:
        return
    for rule, use in figures.rule_uses.items():
        if not use.games.value:
            yield Message("{rule}: this never happened.", rule=RULE_NAMES[rule])
    if len(cells := figures.unused_cells()) > _MOST_CELLS_NAMED:
        yield Message("No piece ever moved to {count} of the cells.", count=len(cells))
    elif cells:
        yield Message("No piece ever moved to {cells}.", cells=Listing(cells, choices=True))

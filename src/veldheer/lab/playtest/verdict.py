"""What the figures come to, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.outcome import result_text
from veldheer.i18n import Listing, Message, Phrase
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.intervals import Interval, difference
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
    if verdict := _forced_win(figures) or _no_wins(figures):
        return verdict
    if figures.playtest.is_quick:
        return _few_wins(figures) or _unjudged(figures)
    return _advantage(figures) or _few_wins(figures) or _even(figures)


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
    return _winless(figures, _NEARLY_ALL, "drawn", Message("Drawn: hardly anybody can win"))


def _few_wins(figures: Figures) -> Verdict | None:
    return _winless(figures, _MOST, "drawish", Message("Drawish: most games have no winner"))


def _winless(figures: Figures, least: float, code: str, headline: Phrase) -> Verdict | None:
    """If nobody wins at least that share of the games."""
    undecided = figures.share(figures.draws + figures.unfinished)
    if undecided.value < least or undecided.low <= 0.5:
        return None
    if figures.unfinished > figures.draws:
        return _endless(figures)
    return Verdict(code, headline, _undecided(figures))


def _advantage(figures: Figures) -> Verdict | None:
    score = figures.score
    if not _shows_advantage(score):
        return None
    color = figures.first_color == (score.value > 0.5)
    if _least_lead(score) > _GREAT:
        headline = Message("One-sided: {side} is losing", side=side_name(figures, not color))
        return Verdict("one_sided", headline, _scores(figures), color)
    headline = Message("{side} has the advantage", side=side_name(figures, color))
    return Verdict("advantage", headline, _scores(figures), color)


def _least_lead(score: Interval) -> float:
    return max(score.low - 0.5, 0.5 - score.high)


def _shows_advantage(score: Interval) -> bool:
    return _least_lead(score) > 0 and abs(score.value - 0.5) > _SLIGHT


def _even(figures: Figures) -> Verdict:
    score, strong = figures.score, figures.strong_score
    undecided = figures.share(figures.draws + figures.unfinished)
    is_even = max(0.5 - score.low, score.high - 0.5) <= _GREAT and undecided.value < _MOST
    if not (is_even and strong and figures.is_checked):
        return Verdict("unclear", Message("Too few games to tell"), _scores(figures))
    if abs(strong.value - 0.5) > _GREAT or _shows_advantage(strong) or _strengths_differ(figures):
        headline = Message("Unclear: stronger play gives another score")
        return Verdict("unclear", headline, _scores(figures))
    return Verdict("balanced", Message("Balanced: both sides can win"), _scores(figures))


def _strengths_differ(figures: Figures) -> bool:
    """By more than chance can explain."""
    change = figures.strong_score and difference(figures.score, figures.strong_score)
    return change is not None and not change.low <= 0 <= change.high


def _unjudged(figures: Figures) -> Verdict:
    reason = Message(
        "{scores} That may be far off, since a quick playtest does not learn the game or check "
        "its score with stronger play.",
        scores=_scores(figures),
    )
    return Verdict("unclear", Message("A quick playtest cannot tell whether it is fair"), reason)


def _endless(figures: Figures) -> Verdict:
    return Verdict("endless", Message("Endless: most games do not finish"), _undecided(figures))


def _scores(figures: Figures) -> Phrase:
    scores = Message(
        "{side} moves first, and scores {score} of the points (95% interval: {interval}).",
        side=side_name(figures, figures.first_color),
        score=percent(figures.score.value),
        interval=span(figures.score, is_share=True),
    )
    if figures.strong_score is None:
        return scores
    return Message(
        "{scores} With four times the nodes for both sides, that is {score} ({interval}).",
        scores=scores,
        score=percent(figures.strong_score.value),
        interval=span(figures.strong_score, is_share=True),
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
    if _strengths_differ(figures):
        yield Message("The score depends on the strength of play; try more nodes.")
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
            yield Message("{rule}: this never happened.", rule=tally.rule_titles[rule])
    if len(cells := figures.unused_cells()) > _MOST_CELLS_NAMED:
        yield Message("No piece ever moved to {count} of the cells.", count=len(cells))
    elif cells:
        yield Message("No piece ever moved to {cells}.", cells=Listing(cells, choices=True))

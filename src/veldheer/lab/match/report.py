"""A match's standings, for a reader and as JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from veldheer.i18n import Message, Phrase
from veldheer.lab.match.elo import Estimate, elo_of
from veldheer.lab.match.players.player import Forfeit
from veldheer.lab.match.referee import ADJUDICATION
from veldheer.lab.match.setup import MatchSetup
from veldheer.lab.match.sprt import Sprt
from veldheer.lab.match.standings import Standings


def report_lines(setup: MatchSetup, standings: Standings) -> Iterator[Phrase]:
    first, second = (spec.name for spec in setup.players)
    game = setup.rules.id
    yield Message("{first} against {second}, in {game}", first=first, second=second, game=game)
    yield Message(
        "Games: {games} (won {wins}, drawn {draws}, lost {losses}, unfinished {unfinished})",
        **_counts(standings),
    )
    if standings.score:
        yield Message("Score: {score}", score=_score(standings.score))
    if any(standings.forfeits):
        fair = standings.score_without_forfeits
        yield Message("Without forfeits: {score}", score=_score(fair) if fair else "-")
    pairs = ", ".join(map(str, standings.pairs))
    yield Message("Pairs with 0, ½, 1, 1½ and 2 points: {counts}", counts=pairs)
    if adjudicated := standings.endings[ADJUDICATION]:
        yield Message("Adjudicated: {games}", games=adjudicated)
    if not any(standings.forfeits):
        yield Message("Forfeits: none")
    for spec, counts in zip(setup.players, standings.forfeits, strict=True):
        if counts:
            yield Message(
                "Forfeits by {player}: crashed {crash}, hung {hang}, "
                "out of time {time}, illegal move {illegal}",
                player=spec.name,
                **{kind.value: counts[kind] for kind in Forfeit},
            )
    if standings.sprt:
        yield _test(standings.sprt, standings)
    if standings.repeated_openings:
        yield Message(
            "Openings used again: {count}. Equal games make the interval too narrow.",
            count=standings.repeated_openings,
        )


def progress_line(standings: Standings, games: int) -> str:
    """Only signs and numbers, so the same in any language."""
    line = f"{standings.games}/{games}  +{standings.wins} ={standings.draws} -{standings.losses}"
    if standings.unfinished:
        line += f" *{standings.unfinished}"
    if score := standings.score:
        line += (
            f"  {score.score:.1%}  Elo {_elo(score.score)} [{_elo(score.low)}, {_elo(score.high)}]"
        )
    if standings.sprt:
        line += f"  LLR {standings.sprt.log_likelihood_ratio(standings.pairs):+.2f}"
    return line


def report_data(setup: MatchSetup, standings: Standings) -> dict[str, Any]:
    sprt = standings.sprt
    return {
        "game": setup.rules.id,
        "players": [spec.name for spec in setup.players],
        "seed": setup.seed,
        **_counts(standings),
        **_score_data(standings.score),
        "without_forfeits": _score_data(standings.score_without_forfeits),
        "pairs": standings.pairs,
        "white_wins": standings.by_result["1-0"],
        "black_wins": standings.by_result["0-1"],
        "endings": dict(sorted(standings.endings.items())),
        "forfeits": [{kind: counts[kind] for kind in Forfeit} for counts in standings.forfeits],
        "repeated_openings": standings.repeated_openings,
        "sprt": sprt
        and {
            **asdict(sprt),
            "llr": round(sprt.log_likelihood_ratio(standings.pairs), 3),
            "bounds": [round(bound, 3) for bound in sprt.bounds],
            "accepted": standings.accepted,
        },
    }


def _counts(standings: Standings) -> dict[str, int]:
    names = ("games", "wins", "draws", "losses", "unfinished")
    return {name: getattr(standings, name) for name in names}


def _score_data(estimate: Estimate | None) -> dict[str, Any]:
    if estimate is None:
        return {"games": 0} | dict.fromkeys(("score", "score_interval", "elo", "elo_interval"))
    games, *shares = estimate
    scores = [round(share, 4) for share in shares]
    # JSON has no infinity.
    elos = [round(elo, 1) if math.isfinite(elo) else None for elo in map(elo_of, shares)]
    return {
        "games": games,
        "score": scores[0],
        "score_interval": scores[1:],
        "elo": elos[0],
        "elo_interval": elos[1:],
    }


def _score(estimate: Estimate) -> Phrase:
    return Message(
        "{score} of {games}, Elo {elo} (95% interval: {low} to {high}, Elo {least} to {most})",
        games=estimate.games,
        score=format(estimate.score, ".1%"),
        low=format(estimate.low, ".1%"),
        high=format(estimate.high, ".1%"),
        elo=_elo(estimate.score),
        least=_elo(estimate.low),
        most=_elo(estimate.high),
    )


def _test(sprt: Sprt, standings: Standings) -> Phrase:
    elo0, elo1 = f"{sprt.elo0:g}", f"{sprt.elo1:g}"
    verdicts = {
        "H0": Message("H0 is accepted: the gain is less than {elo} Elo", elo=elo1),
        "H1": Message("H1 is accepted: the gain is more than {elo} Elo", elo=elo0),
        None: Message("no decision yet"),
    }
    return Message(
        "SPRT: LLR {ratio} (bounds {lower} and {upper}); {verdict}",
        ratio=format(sprt.log_likelihood_ratio(standings.pairs), "+.2f"),
        lower=format(sprt.bounds[0], "+.2f"),
        upper=format(sprt.bounds[1], "+.2f"),
        verdict=verdicts[standings.accepted],
    )


def _elo(score: float) -> str:
    return f"{elo_of(score):+z.0f}".replace("inf", "∞")

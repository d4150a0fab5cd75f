"""A playtest's figures, worked out from its tally."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from veldheer.board.outcome import result_text
from veldheer.lab.match.elo import Sample
from veldheer.lab.playtest.facts import GameFacts
from veldheer.lab.playtest.forced_wins import Proof
from veldheer.lab.playtest.intervals import Interval, difference, score_interval, share
from veldheer.lab.playtest.piece_values import piece_values
from veldheer.lab.playtest.tally import Tally

# The curve of choices ends where fewer than this share of the games still go on.
_CURVE_SHARE = 0.1


class RuleUse(NamedTuple):
    games: Interval
    per_game: Interval


class Figures:
    """Of a tally with at least one game. The first player is the one who moves first."""

    def __init__(self, tally: Tally) -> None:
        self.tally, self.playtest, self.games = tally, tally.playtest, tally.games
        self.definition = definition = self.playtest.definition
        self.first_color = self.playtest.board().turn
        self.first_wins = tally.results[result_text(self.first_color)]
        self.second_wins = tally.results[result_text(not self.first_color)]
        self.draws, self.unfinished = tally.results[result_text(None)], tally.results["*"]
        self.score = self._score_of(tally.results)
        self.strong_score = self._score_of(tally.strong_results) if tally.strong_results else None
        self.length, self.choices = tally.length.interval(), tally.choices.interval()
        self.median_length = _median(tally.lengths)
        self.endings = dict(sorted(tally.endings.items(), key=lambda item: (-item[1], item[0])))
        self.rule_uses = {
            rule: RuleUse(self.share(tally.games_with_rule[rule]), uses.interval())
            for rule, uses in tally.rule_uses.items()
        }
        self.values = piece_values(definition, [game for _, game in sorted(tally.evidence.items())])
        depth = tally.depth.score
        self.depth_score = depth and Interval(depth.score, depth.low, depth.high)
        self.proof = min(tally.proofs, key=_weight_of_proof, default=None)
        self.safe_turns = min((proof.safe_turns for proof in tally.proofs), default=0)

    def _score_of(self, results: Counter[str]) -> Interval:
        wins, losses = (results[result_text(self.first_color == side)] for side in (True, False))
        rest = results.total() - wins - losses
        return score_interval({Sample(1, 2): wins, Sample(1, 1): rest, Sample(1, 0): losses})

    @property
    def is_checked(self) -> bool:
        """Whether all the games at the greater strength were played."""
        return 0 < self.playtest.strong_games == self.tally.strong_results.total()

    @property
    def is_complete(self) -> bool:
        tally = self.tally
        has_proofs = len(tally.proofs) == len(self.playtest.proof_starts())
        return has_proofs and tally.games_played == self.playtest.games_due

    def share(self, games: int) -> Interval:
        return share(games, self.games)

    def choices_by_turn(self) -> list[float]:
        going_on, means = self.games, list[float]()
        while going_on >= _CURVE_SHARE * self.games:
            means.append(self.tally.choices_by_turn[len(means)] / going_on)
            going_on -= self.tally.lengths[len(means)]
        return means

    def choices_of(self, color: bool) -> float | None:
        """The mean for one side, if it ever had a turn."""
        parity, tally = int(color != self.first_color), self.tally
        choices = sum(count for turn, count in tally.choices_by_turn.items() if turn % 2 == parity)
        turns = sum(games * ((length + 1 - parity) // 2) for length, games in tally.lengths.items())
        return choices / turns if turns else None

    def unused_cells(self) -> list[str]:
        """Those that no piece ever moved to."""
        white, black = self.tally.arrivals
        return [cell for cell in self.playtest.rules.cells if not (white[cell] or black[cell])]

    def sample_games(self) -> list[GameFacts]:
        """The quickest win, and the first game with each result. No two are alike."""
        tally, results = self.tally, [*map(result_text, (True, False, None)), "*"]
        games = [tally.quickest_win, *map(tally.first_games.get, results)]
        different = dict[object, GameFacts]()
        for game in filter(None, games):
            different.setdefault(game.record, game)
        return list(different.values())

    def measures(self) -> dict[str, Interval | None]:
        """Those by which two games are compared."""
        return {
            "first_player_score": self.score,
            "draw_share": self.share(self.draws),
            "unfinished_share": self.share(self.unfinished),
            "length": self.length,
            "choices": self.choices,
            "deeper_thought": self.depth_score,
        }


def differences(first: Figures, second: Figures) -> dict[str, Interval]:
    """The second's measures less the first's."""
    others = second.measures()
    return {
        name: difference(own, other)
        for name, own in first.measures().items()
        if own and (other := others[name])
    }


def _median(counts: Counter[int]) -> int:
    values = sorted(counts)
    reached = accumulate(counts[value] for value in values)
    return next(v for v, seen in zip(values, reached, strict=True) if 2 * seen >= counts.total())


def _weight_of_proof(proof: Proof) -> tuple[object, ...]:
    """The shortest proved win comes first, and then one that is only seen."""
    return not proof.line, proof.winner is None, len(proof.line), proof.fen

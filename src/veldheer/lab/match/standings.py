"""The count of a match so far, seen from the first player."""

from collections import Counter

from veldheer.lab.match.elo import Estimate, Sample, estimate
from veldheer.lab.match.pgn import GameResult
from veldheer.lab.match.players.player import Forfeit
from veldheer.lab.match.setup import seat_of
from veldheer.lab.match.sprt import Sprt

_WHITE_HALF_POINTS = {"1-0": 2, "0-1": 0, "1/2-1/2": 1, "*": 1}
_FORFEITS = frozenset(Forfeit)


class _Pairs:
    def __init__(self) -> None:
        self.samples = Counter[Sample]()
        self._singles: dict[int, Sample] = {}

    def add(self, number: int, half_points: int) -> None:
        twin = self._singles.pop(number // 2, None)
        if twin is None:
            sample = self._singles[number // 2] = Sample(1, half_points)
        else:
            self.samples[twin] -= 1
            sample = Sample(2, twin.half_points + half_points)
        self.samples[sample] += 1


class Standings:
    """An unfinished game is no draw, but gives each player half a point."""

    def __init__(self, sprt: Sprt | None = None) -> None:
        self.sprt = sprt
        self.accepted: str | None = None
        self.games = self.wins = self.draws = self.losses = self.unfinished = 0
        self.by_result = Counter[str]()
        self.endings = Counter[str]()
        self.forfeits = Counter[str](), Counter[str]()
        # The first game of each pair whose opening came before, played yet or not.
        self.repeats: list[int] = []
        self._all, self._played_out = _Pairs(), _Pairs()
        self._early: dict[int, GameResult] = {}

    def add(self, game: GameResult) -> None:
        """A test takes the games in their order, or short ones would get ahead and sway it."""
        if self.sprt is None:
            self._count(game)
            return
        self._early[game.number] = game
        while self.games in self._early and not self.accepted:
            self._count(self._early.pop(self.games))
            self.accepted = self.sprt.accepted(self.pairs)

    @property
    def pairs(self) -> list[int]:
        """How many gave 0, ½, 1, 1½ and 2 points."""
        return [self._all.samples[Sample(2, half_points)] for half_points in range(5)]

    @property
    def repeated_openings(self) -> int:
        return sum(number < self.games for number in self.repeats)

    @property
    def score(self) -> Estimate | None:
        return estimate(self._all.samples)

    @property
    def score_without_forfeits(self) -> Estimate | None:
        return estimate(self._played_out.samples)

    def _count(self, game: GameResult) -> None:
        for_white = _WHITE_HALF_POINTS[game.result]
        half_points = 2 - for_white if seat_of(True, game.number) else for_white
        self.games += 1
        self.wins += half_points == 2
        self.losses += half_points == 0
        self.draws += game.result == "1/2-1/2"
        self.unfinished += game.result == "*"
        self.by_result[game.result] += 1
        self.endings[game.ending] += 1
        self._all.add(game.number, half_points)
        if game.ending in _FORFEITS:
            color = game.result == "0-1" if game.drawn_flag is None else game.drawn_flag
            self.forfeits[seat_of(color, game.number)][game.ending] += 1
        else:
            self._played_out.add(game.number, half_points)

"""A playtest's count so far. It is the same in any order, and stops growing after a while."""

from collections import Counter
from hashlib import blake2s

from veldheer.lab.match.standings import Standings
from veldheer.lab.playtest.facts import GameFacts, white_points
from veldheer.lab.playtest.forced_wins import Proof
from veldheer.lab.playtest.intervals import Average
from veldheer.lab.playtest.piece_values import Evidence
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.special_rules import rules_in

# Piece values and the count of different games come from the games with a lower number.
KEPT_GAMES = 2000


class Tally:
    def __init__(self, playtest: Playtest) -> None:
        self.playtest = playtest
        self.games = 0
        self.results, self.endings = Counter[str](), Counter[str]()
        self.lengths, self.length = Counter[int](), Average()
        self.choices, self.choices_by_turn = Average(), Counter[int]()
        self.rule_titles = rules_in(playtest.board())
        self.rule_uses = {rule: Average() for rule in self.rule_titles}
        self.games_with_rule = Counter[str]()
        self.arrivals, self.captures = (Counter[str](), Counter[str]()), Counter[str]()
        self.drops = Counter[str]()
        self.evidence: dict[int, Evidence] = {}
        self.fingerprints = set[bytes]()
        # For each result its first game, and the shortest game that was won.
        self.first_games: dict[str, GameFacts] = {}
        self.quickest_win: GameFacts | None = None
        self.depth = Standings()
        self.strong_results = Counter[str]()
        self.proofs: list[Proof] = []

    @property
    def games_played(self) -> int:
        return self.games + self.depth.games + self.strong_results.total()

    def add(self, game: GameFacts) -> None:
        turns = len(game.choices)
        self.games += 1
        self.results[game.result] += 1
        self.endings[game.ending] += 1
        self.lengths[turns] += 1
        self.length.add(turns)
        self.choices.add(sum(game.choices), turns)
        self.choices_by_turn.update(dict(enumerate(game.choices)))
        for rule, uses in self.rule_uses.items():
            uses.add(game.rules_used[rule])
            self.games_with_rule[rule] += game.rules_used[rule] > 0
        for total, cells in zip(self.arrivals, game.arrivals, strict=True):
            total.update(cells)
        self.captures.update(game.captures)
        self.drops.update(game.drops)
        self._keep(game)

    def _keep(self, game: GameFacts) -> None:
        points = white_points(game.result)
        if game.number < KEPT_GAMES:
            self.evidence[game.number] = Evidence(points, game.surpluses)
            self.fingerprints.add(blake2s(repr(game.record).encode(), digest_size=8).digest())
        if game.number <= self.first_games.get(game.result, game).number:
            self.first_games[game.result] = game
        if points != 0.5:
            self.quickest_win = min(
                game, self.quickest_win or game, key=lambda each: (len(each.choices), each.number)
            )

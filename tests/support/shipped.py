"""The games that ship. A cheap test takes them all, and a costly one the featured ones or fewer."""

from veldheer.rules.source import collection_ids, featured_ids

FEATURED = list(featured_ids())
COLLECTION = list(collection_ids())
# The tests' tables of hand-made positions are for these.
FIRST_EIGHT = [
    *("chess", "chess960", "smess8", "counters"),
    *("diamonds", "lines", "shogi", "one-against-all"),
]
# Between them: compulsory capture, explosions, drops in chess, swaps, goals, imitation and paths.
TELLING = ["antichess", "atomic", "crazyhouse", "paradise", "racingkings", "world", "xiangqi"]
RECONSTRUCTIONS = ["smess8", "counters", "diamonds", "lines", "paradise", "world"]
OLD_REVISIONS = ["counters@1", "counters@2", "lines@1", "smess8@1"]
# The games of One against all are too one-sided to learn from.
TRAINED = [game for game in FEATURED if game != "one-against-all"]

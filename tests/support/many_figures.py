"""Games with far more figures or zones than the built-in ones, as a real drawing may have."""

import tomllib
from itertools import combinations

from support.generated_games import toml_text
from veldheer.rules.geometry import COMPASS
from veldheer.rules.source import builtin_source

CODES = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmno"
PATTERNS = [list(ways) for ways in combinations(COMPASS, 4)][: len(CODES)]
BACK_RANKS = {"counters": "cccckccc/cccccccc/8/8/8/8/CCCCCCCC/CCCKCCCC[] w - - 0 1"}


def with_figures(game, figure):
    """On eight by eight squares, with `figure(number)` for each of forty."""
    table = tomllib.loads(builtin_source(game, None).text)
    rows = (" ".join(CODES[(8 * y + x) % len(CODES)] for x in range(8)) for y in range(8))
    table["board"]["grid"] = "\n".join(rows)
    table["figures"] = {code: figure(number) for number, code in enumerate(CODES)}
    table["start"] = BACK_RANKS.get(game, table["start"])
    return toml_text(table)


def arrows():
    return with_figures("smess8", lambda n: {"name": {"en": f"arrows {n}"}, "arrows": PATTERNS[n]})


def arrows_with_shelters():
    def figure(number):
        rocket = {"name": {"en": "rocket"}, "look": "rocket", "shelters": ["P"]}
        plain = {"name": {"en": f"arrows {number}"}}
        return (rocket if number % 2 else plain) | {"arrows": PATTERNS[number]}

    return with_figures("smess8", figure)


def pointers():
    def figure(number):
        moves = [{"directions": PATTERNS[number], "distance": "any"}]
        return {"name": {"en": "arrow"}, "look": "arrow", "moves": moves}

    return with_figures("counters", figure)


def leapers():
    def figure(number):
        moves = [{"directions": PATTERNS[number]}, {"leap": [1 + number % 3, 1 + number % 2]}]
        return {"name": {"en": f"beast {number}"}, "moves": moves}

    return with_figures("counters", figure)


def zones():
    """Chess, whose knight also steps from each of twelve zones of four squares."""
    table = tomllib.loads(builtin_source("chess", None).text)
    blocks = [
        [f"{file}{rank}" for file in files] for rank in "234567" for files in ("abcd", "efgh")
    ]
    table["zones"] = {f"z{n}": {"white": cells, "black": cells} for n, cells in enumerate(blocks)}
    steps = [{"directions": "all", "from_zone": name} for name in table["zones"]]
    table["pieces"]["N"]["moves"] += steps
    return toml_text(table)

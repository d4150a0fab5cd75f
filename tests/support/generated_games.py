"""Seeded definitions that mix the parts of the schema in every way that its checks allow."""

import json
import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random

import veldheer

COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
RELATIVE = ["forward", "backward", "left", "right"]
RELATIVE += [f"{ahead}-{side}" for ahead in RELATIVE[:2] for side in RELATIVE[2:]]
SMALL_SIZES = [(4, 4), (5, 4), (5, 5), (6, 5), (6, 6), (7, 5), (3, 7), (8, 6)]
LARGE_SIZES = [(16, 8), (8, 16), (23, 5), (5, 23), (11, 11), (10, 10)]
# O and X look like castling and a capture. G is taken by give_back, and Z by the tests.
LETTERS = "ABCNOPQRWX"

CHANCES = {
    "castling": 0.45,
    "en_passant": 0.35,
    "rotation": 0.5,
    "release": 0.7,
    "blockable king": 0.3,
    "return": 0.35,
    "put_back": 0.45,
    "give_back": 0.45,
    "insufficient_material": 0.2,
    "shuffle": 0.2,
    "screens": 0.45,
    "figures": 0.5,
}
CONFLICTS = {
    "mate": {"release", "blockable king", "put_back", "give_back"},
    "no king": {"castling", "blockable king", "insufficient_material"},
    "castling": {"rotation", "give_back"},
    "return": {"give_back"},
    "en_passant": {"rotation", "return", "put_back", "give_back"},
    "insufficient_material": {"return", "put_back", "give_back"},
    "drop": {"return", "put_back", "give_back", "rotation", "insufficient_material"},
}
# From this seed on, a definition also draws on the parts that shogi is made of.
FIRST_SHOGI_SEED = 100
SHOGI_SEEDS = range(FIRST_SHOGI_SEED, FIRST_SHOGI_SEED + 24)
# What chance alone can get wrong. Any other refusal is a fault, here or in the reader.
BAD_LUCK = re.compile("in check|over before it starts|written like an ordinary move")


@cache
def generated_definition(seed):
    """The text of a definition that loads."""
    for table in attempts(seed):
        text = toml_text(table)
        try:
            rules_from_text(text)
        except veldheer.DefinitionError as error:
            if not BAD_LUCK.search(str(error)):
                raise
        else:
            return text
    raise AssertionError(f"seed {seed} gives no playable start")


def attempts(seed):
    """Tables with the same parts. They are quick to make, because they are not loaded."""
    random = Random(seed)
    parts = _choose_parts(random, {"drop"} if seed >= FIRST_SHOGI_SEED and seed % 3 else set())
    # Every fourth board is large, and a short run of seeds has each of those sizes.
    sizes = SMALL_SIZES if seed % 4 else [LARGE_SIZES[seed // 4 % len(LARGE_SIZES)]]
    for _ in range(200):
        designer = _Designer(random, parts, sizes)
        table = designer.table(f"generated-{seed}")
        designer.add_rulings(table, Random(f"rulings {seed}"))
        if seed >= FIRST_SHOGI_SEED:
            designer.add_shogi_parts(table)
        yield table


def rules_from_text(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.toml"
        path.write_text(text, encoding="utf-8")
        return veldheer.load_rules(path)


def toml_text(table):
    """A definition with one line for each top-level key, and one for each key of its tables."""
    lines = [_pair(key, value) for key, value in table.items() if not isinstance(value, dict)]
    for name, section in table.items():
        if isinstance(section, dict):
            lines += ["", f"[{_key(name)}]", *(_pair(*item) for item in section.items())]
    return "\n".join(lines) + "\n"


def _key(key):
    return key if re.fullmatch(r"[A-Za-z_]+", key) else json.dumps(key, ensure_ascii=False)


def _pair(key, value):
    return f"{_key(key)} = {_value(value)}"


def _value(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(*item) for item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, str) and "\n" in value:
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False)


def _choose_parts(random, given):
    win_by = random.choice(["mate", "mate", "capture or mate", "capture", "capture", "no king"])
    parts = {win_by, "mate"} if "mate" in win_by else {win_by}
    parts |= given
    for part in random.sample(list(CHANCES), len(CHANCES)):
        wanted = parts | {part}
        if part in {"release", "blockable king"}:
            wanted.add("rotation")
        is_allowed = not any(CONFLICTS.get(first, set()) & wanted for first in wanted)
        if is_allowed and random.random() < CHANCES[part] * (
            1 if wanted - parts == {part} else 0.4
        ):
            parts = wanted
    return parts


def _cell_name(point):
    return f"{chr(ord('a') + point[0])}{point[1] + 1}"


class _Designer:
    def __init__(self, random, parts, sizes):
        self.random, self.parts = random, parts
        self.width, self.height = random.choice(
            [size for size in sizes if size[0] >= 5 or "castling" not in parts]
        )
        holes = random.choice([0, 0, 0, 0.1, 0.25])
        whole_ranks = {0, self.height - 1} if parts & {"castling", "shuffle"} else set()
        self.points = [
            (x, y)
            for y in range(self.height)
            for x in range(self.width)
            if y in whole_ranks or x == y % self.width or not self.chance(holes)
        ]
        self.men = random.sample(LETTERS, random.randint(2, 5))
        self.king = [] if "no king" in parts else [random.choice("KKKM")]
        self.pawn, self.partner = self.men[:2]
        self.zones = {
            "first rank": self.both_sides(lambda rank: rank == 0),
            "second rank": self.both_sides(lambda rank: rank == 1),
            "last rank": self.both_sides(lambda rank: rank == self.height - 1),
            "home": self.both_sides(lambda rank: rank < 2),
            "far": self.both_sides(lambda rank: rank >= max(self.height // 2, 3)),
            "spots": [set(random.sample(self.points, 3)) for _ in range(2)],
        }
        self.barred = {letter: [set(), set()] for letter in self.king + self.men}
        self.blockable = []

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, items, most=3):
        return self.random.sample(items, self.random.randint(1, min(most, len(items))))

    def both_sides(self, has_rank):
        return [
            {(x, y) for x, y in self.points if has_rank(self.height - 1 - y if black else y)}
            for black in (False, True)
        ]

    def zone(self):
        names = self.some([*self.zones, "anywhere"], 2)
        return names if len(names) > 1 else names[0]

    def table(self, game_id):
        figures = self.figures() if "figures" in self.parts else {}
        table = {
            "format": 1,
            "id": game_id,
            "name": {"en": "Generated game"},
            "board": self.board(list(figures)),
            "zones": {
                name: {
                    side: sorted(map(_cell_name, cells))
                    for side, cells in zip(("white", "black"), self.zones[name], strict=True)
                }
                for name in ("home", "far", "spots")
            },
            "figures": figures,
            "pieces": self.pieces(bool(figures)),
            "rotation": self.rotation(),
            "reserve": self.reserve(),
            "castling": self.castling(),
            "ending": self.ending(),
        }
        table["start"], table["shuffle"] = self.start()
        return {
            key: value for key, value in table.items() if value or key in self.parts & {"rotation"}
        }

    # The board

    def board(self, codes):
        marks = {point: self.random.choice([".", *codes]) for point in self.points}
        marks |= dict(zip(self.random.sample(self.points, len(codes)), codes, strict=True))
        if self.chance(0.35):
            return {"lines": self.lines(marks)}
        rows = (
            " ".join(marks.get((x, y), "#") for x in range(self.width))
            for y in reversed(range(self.height))
        )
        return {"grid": "\n".join(rows) + "\n"}

    def lines(self, marks):
        """Each stroke runs to the next point in its direction, across any gap."""
        canvas = {(2 * x, 2 * y): mark for (x, y), mark in marks.items()}
        crossings = {"-|": "+", "|-": "+", "/\\": "X", "\\/": "X"}
        for stroke, (dx, dy) in {"-": (1, 0), "|": (0, 1), "/": (1, 1), "\\": (-1, 1)}.items():
            for x, y in self.points:
                ahead = (n for n in range(1, 23) if (x + n * dx, y + n * dy) in marks)
                spots = [(2 * x + n * dx, 2 * y + n * dy) for n in range(1, 2 * next(ahead, 0))]
                drawn = [
                    crossings.get(canvas[spot] + stroke) if spot in canvas else stroke
                    for spot in spots
                ]
                is_first_rank = stroke == "-" and y in (0, self.height - 1)
                if all(drawn) and (is_first_rank or self.chance(0.6 if dx and dy else 0.9)):
                    canvas |= dict(zip(spots, drawn, strict=True))
        rows = (
            "".join(canvas.get((column, row), " ") for column in range(2 * self.width)).rstrip()
            for row in reversed(range(2 * self.height - 1))
        )
        return "\n".join(rows) + "\n"

    def figures(self):
        figures = {}
        for code in self.random.sample("*^<>oHé", self.random.randint(2, 4)):
            figure = figures[code] = {"name": {"en": f"figure {code}"}}
            figure["arrows"] = self.some(COMPASS, 8)
            figure["moves"] = self.moves()
            if self.chance(0.4):
                figure["shelters"] = self.some(self.king * 2 + self.men, 2)
        return figures

    # The pieces

    def moves(self, directions=None):
        return [self.move(directions) for _ in range(self.random.randint(1, 3))]

    def move(self, directions):
        random, form = self.random, self.random.random()
        if form < 0.12 and not directions:
            move = {"leap": random.choice([[2, 1], [1, 1], [2, 0], [3, 1], [2, 2], [0, 3]])}
        elif form < 0.24 and not directions:
            vectors = [[x, y] for x in range(-2, 3) for y in range(-3, 4) if x or y]
            move = {"offsets": self.some(vectors, 5)}
        else:
            groups = ["orthogonal", "diagonal", "all"]
            ways = random.choice([random.choice(groups), self.some(COMPASS), self.some(RELATIVE)])
            move = {"directions": directions or ways}
            over = random.choice(["nothing", "nothing", "anything", "one piece"])
            distances = ["any", "any", "1-2", "1-4", "2-3", 2, 3]
            if over == "anything":
                move |= {"over": over, "distance": random.choice([*distances[2:], "1-8"])}
            elif over == "one piece" and "screens" in self.parts:
                move |= {"over": over, "distance": random.choice(distances)}
            elif self.chance(0.7):
                move["distance"] = random.choice(distances)
        if self.chance(0.25):
            move["only"] = random.choice(["move", "capture"])
        if self.chance(0.12):
            move["from_zone"] = self.zone()
        return move

    def pawn_moves(self):
        double = {"directions": "forward", "distance": 2, "only": "move"}
        double |= self.random.choice([{}, {}, {"from_zone": "home"}, {"over": "anything"}])
        captures = [{"directions": "diagonal"}, {"leap": [2, 1]}]
        captures += [{"directions": ["forward-left", "forward-right"]}] * 2
        steps = self.random.choice(["forward", "forward", "orthogonal"])
        return [
            {"directions": steps, "only": "move"},
            double,
            self.random.choice(captures) | {"only": "capture"},
        ]

    def pieces(self, has_figures):
        pieces = {}
        for letter in self.random.sample(list(self.barred), len(self.barred)):
            piece = pieces[letter] = {"name": {"en": f"piece {letter}"}}
            if letter == self.pawn and ("en_passant" in self.parts or self.chance(0.3)):
                piece["moves"] = self.pawn_moves()
                piece["en_passant"] = "en_passant" in self.parts
            elif has_figures and self.chance(0.25):
                piece["moves"] = self.moves("arrows")
            elif has_figures and self.chance(0.3):
                piece["moves_as_figure"] = True
                piece["moves"] = self.moves()[1:]
            elif letter in self.king and self.chance(0.6):
                piece["moves"] = [{"directions": "all"}]
            else:
                piece["moves"] = self.moves()
            if self.chance(0.6 if letter == self.pawn else 0.1):
                piece["resets_clock"] = True
        if self.chance(0.6):
            pieces[self.random.choice([self.pawn] * 4 + list(pieces))]["unlettered"] = True
        if self.chance(0.3):
            pieces[self.pawn]["letter"] = {"nl": "I", "de": "J"}
        if self.chance(0.6):
            zone = self.random.choice(["last rank", "far"])
            pieces[self.pawn]["promotion"] = {"zone": zone, "to": self.some(self.men[1:])}
            self.bar(self.pawn, zone)
        if self.chance(0.3):
            pieces[self.pawn]["never_on"] = zone = self.random.choice(["first rank", "spots"])
            self.bar(self.pawn, zone)
        if self.king and self.chance(0.2):
            pieces[self.king[0]]["never_on"] = "far"
            self.bar(self.king[0], "far")
        return pieces

    def bar(self, letter, zone):
        for barred, cells in zip(self.barred[letter], self.zones[zone], strict=True):
            barred |= cells

    # The optional parts

    def rotation(self):
        if "rotation" not in self.parts:
            return None
        rotation = {"release": True} if "release" in self.parts else {}
        if "release" in self.parts or self.chance(0.6):
            self.blockable += self.some(self.men, 4)
        if "blockable king" in self.parts:
            self.blockable += self.king
        if self.blockable:
            rotation["blockable"] = self.blockable
        if self.chance(0.6):
            rotation["half_on_reaching"] = self.zone()
        return rotation

    def reserve(self):
        reserve = {}
        if "return" in self.parts:
            piece, count = self.random.choice(self.men[:2]), self.random.randint(1, 2)
            reserve["return"] = {"piece": piece, "when_both_have": count, "zone": self.zone()}
        if "put_back" in self.parts:
            reserve["put_back"] = {"by": self.some(list(self.barred)), "on_reaching": self.zone()}
            if self.chance(0.7):
                reserve["put_back"]["zone"] = self.zone()
        if "give_back" in self.parts:
            reserve["give_back"] = {"at_capture": self.random.randint(1, 4), "zone": self.zone()}
        return reserve

    def add_rulings(self, table, random):
        if "return" in self.parts:
            table["reserve"]["return"]["once"] = random.random() < 0.5
        if self.blockable and "screens" in self.parts and "mate" not in self.parts:
            # On a longer line, a move could pass more pieces than a turn may release.
            may_pass = "release" not in self.parts or max(self.width, self.height) <= 10
            ruling = "pass" if may_pass and random.random() < 0.8 else "stop"
            table["rotation"]["blocked_screen"] = ruling

    def add_shogi_parts(self, table):
        pieces, ending = table["pieces"], table["ending"]
        if self.chance(0.7):
            for piece in pieces.values():
                piece.pop("unlettered", None)
            turned = f"+{self.partner}"
            pieces[turned] = {"name": {"en": f"piece {turned}"}, "moves": self.moves()}
            pieces[self.partner]["promotion"] = {"zone": "far", "to": [turned], "optional": True}
        for promotion in (piece["promotion"] for piece in pieces.values() if "promotion" in piece):
            if self.chance(0.6):
                promotion |= {"optional": True, "on_leaving": self.chance(0.6)}
        if self.chance(0.5):
            side = self.random.choice(["white", "black"])
            owner = pieces[self.random.choice([*self.king, self.partner])]
            owner["moves"] = [*owner["moves"], self.move(None) | {"side": side}]
        has_check = ending.get("win_by") == "mate"
        if "drop" in self.parts:
            drop = {"one_per_file": self.some(self.men)}
            if self.chance(0.4):
                drop["zone"] = self.zone()
            if has_check and "screens" not in self.parts:
                if "en_passant" not in self.parts:
                    pieces[self.pawn]["moves"] = [{"directions": "all"}]
                    pieces[self.pawn].pop("moves_as_figure", None)
                drop["never_mates"] = [self.pawn]
            table["reserve"] = {"drop": drop}
        ending["fifty_moves"] = self.chance(0.5)
        if self.chance(0.6):
            ending["repetition"] = self.random.randint(2, 4)
            ending["perpetual_check"] = "loss" if has_check else "draw"
        if self.king and not self.parts & {"rotation", "put_back", "give_back"}:
            points = {"white": self.random.randint(0, 4), "black": self.random.randint(0, 4)}
            declaration = {"zone": self.zone(), "pieces": 1, "points": points}
            ending["declaration"] = declaration | {"worth": {self.partner: 2}}

    def castling(self):
        if "castling" not in self.parts:
            return None
        if self.width > 10:
            self.parts = self.parts - {"shuffle"}
        files = [chr(ord("a") + x) for x in range(self.width)]
        short, long = (files[-2], files[-3]), (files[0], files[1])
        if self.chance(0.4):
            first, second, third = self.random.sample(files, 3)
            short, long = (first, second), (third, self.random.choice([first, second]))
        return {
            "partner": self.partner,
            "short": dict(zip(("king", "partner"), short, strict=True)),
            "long": dict(zip(("king", "partner"), long, strict=True)),
            "from_any_file": self.width <= 10 and ("shuffle" in self.parts or self.chance(0.4)),
        }

    def ending(self):
        if not self.king:
            return {"no_moves": "loss"}
        win_by = next(way for way in ("capture or mate", "mate", "capture") if way in self.parts)
        ending = {"king": self.king[0], "win_by": win_by}
        if self.chance(0.3):
            ending["bare_king"] = True
        if self.chance(0.5):
            ending["no_moves"] = self.random.choice(["draw", "loss"])
        if "insufficient_material" in self.parts:
            ending["insufficient_material"] = {
                self.pawn: {"at_most": 2, "unless_opponent_has": self.some(self.men)},
                self.partner: {"on_one_colour": True},
            }
        return ending

    # The start

    def start(self):
        """The FEN, and the shuffle if the game has one."""
        cells, shuffle = {}, None
        density = self.random.choice([0.3, 0.6, 0.9])
        depth = max(2, self.height // 2 - 1) if self.chance(0.5) else 2
        for black, rank in enumerate((0, self.height - 1)):
            case = str.lower if black else str.upper
            for x, y in self.points:
                letter = self.random.choice([self.pawn] * 2 + self.men)
                is_home = abs(y - rank) < depth and not (y == rank and "castling" in self.parts)
                if is_home and self.chance(density) and (x, y) not in self.barred[letter][black]:
                    cells[x, y] = case(letter)
            first_rank = [point for point in self.points if point[1] == rank]
            if "castling" in self.parts:
                king = first_rank[self.random.randint(1, self.width - 2)]
                cells[first_rank[0]] = cells[first_rank[-1]] = case(self.partner)
            else:
                king = self.random.choice(first_rank)
            if self.king:
                cells[king] = case(self.king[0])
        if "shuffle" in self.parts:
            rest = [self.partner, *self.king, self.partner][: self.width - 2]
            rest += self.random.choices(self.men[1:], k=self.width - 2 - len(rest))
            draws = [{"piece": self.men[-1], "on": self.random.choice(["light", "dark"])}]
            shuffle = {"draws": [*draws, {"piece": self.men[1], "count": 1}], "rest": rest}
            if not set(self.king) <= set(rest):
                rest[-1] = self.king[0]
        placement = "/".join(self.rank_text(cells, y) for y in reversed(range(self.height)))
        brackets = "[]" if self.parts & {"return", "put_back", "give_back", "drop"} else ""
        rights = "KQkq" if "castling" in self.parts else "Gg" if "give_back" in self.parts else "-"
        return f"{placement}{brackets} {self.random.choice('wwwb')} {rights} - 0 1", shuffle

    def rank_text(self, cells, rank):
        text = ""
        for point in (point for point in self.points if point[1] == rank):
            text += cells.get(point, ".")
            if point in cells and "rotation" in self.parts:
                step = 1 if cells[point].upper() in self.blockable else 2
                text += f"({self.random.randrange(0, 8, step)})"
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), text)

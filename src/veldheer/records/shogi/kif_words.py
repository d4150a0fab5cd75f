"""The vocabulary of KIF."""

from veldheer.board.piece import BLACK, WHITE
from veldheer.records.shogi import endings
from veldheer.records.shogi.position import Square

NUMERALS = "一二三四五六七八九"
PIECES = {
    **dict(zip("玉王飛角金銀桂香歩", "KKRBGSNLP", strict=True)),
    **{name: f"+{letter}" for name, letter in zip("龍竜馬全圭杏と", "RRBSNLP", strict=True)},
    **{"成銀": "+S", "成桂": "+N", "成香": "+L"},
}
SIDES = {"先手": WHITE, "下手": WHITE, "後手": BLACK, "上手": BLACK}
# The attacker and the defender of a mating problem.
SIDES |= {"攻方": WHITE, "詰方": WHITE, "玉方": BLACK, "受方": BLACK}
SIDE_MARKS = dict.fromkeys("▲▼☗", WHITE) | dict.fromkeys("△▽☖", BLACK)

# For each, the squares that gote leaves empty.
EVEN = "平手"
HANDICAPS = {
    EVEN: "",
    "香落ち": "11",
    "右香落ち": "91",
    "両香落ち": "11 91",
    "角落ち": "22",
    "飛車落ち": "82",
    "飛香落ち": "82 11",
    "二枚落ち": "82 22",
    "三枚落ち": "82 22 11",
    "四枚落ち": "82 22 11 91",
    "五枚落ち": "82 22 11 91 81",
    "左五枚落ち": "82 22 11 91 21",
    "六枚落ち": "82 22 11 91 21 81",
    "左七枚落ち": "82 22 11 91 21 81 31",
    "右七枚落ち": "82 22 11 91 21 81 71",
    "八枚落ち": "82 22 11 91 21 81 31 71",
    "十枚落ち": "82 22 11 91 21 81 31 71 41 61",
}
_OTHER_HANDICAP_NAMES = {
    "左香落ち": "香落ち",
    "飛落ち": "飛車落ち",
    "飛車香落ち": "飛香落ち",
    "飛車角落ち": "二枚落ち",
    "右五枚落ち": "五枚落ち",
    "七枚落ち": "左七枚落ち",
}

TAGS = {
    **{name: "White" if color == WHITE else "Black" for name, color in SIDES.items()},
    "棋戦": "Event",
    "場所": "Site",
    "開始日時": "Date",
    "対局日": "Date",
    "終了日時": "EndDate",
    "表題": "Title",
    "作品名": "Title",
    "作者": "Composer",
    "戦型": "Opening",
    "手合割": "Handicap",
    "持ち時間": "TimeLimit",
    "秒読み": "Byoyomi",
    "消費時間": "TimeUsed",
    "掲載": "Source",
    "備考": "Note",
    "対局ID": "GameId",
    "記録ID": "RecordId",
    "先手省略名": "WhiteShortName",
    "後手省略名": "BlackShortName",
}

# Known only when the game is over, so they may follow its moves. Others start the next game.
CLOSING_HEADERS = ("終了日時", "消費時間")

ENDINGS = {
    "投了": endings.RESIGNATION,
    "詰み": endings.CHECKMATE,
    "詰": endings.CHECKMATE,
    "不詰": endings.NO_MATE,
    "千日手": endings.REPETITION,
    "持将棋": endings.IMPASSE,
    "引き分け": endings.DRAW,
    "最大手数": endings.MOVE_LIMIT,
    "入玉勝ち": endings.DECLARATION,
    "入玉宣言": endings.DECLARATION,
    "宣言勝ち": endings.DECLARATION,
    "勝ち宣言": endings.DECLARATION,
    "トライ": endings.TRY,
    "時間切れ負け": endings.LOSS_ON_TIME,
    "切れ負け": endings.LOSS_ON_TIME,
    "時間切れ": endings.LOSS_ON_TIME,
    "Time-up": endings.LOSS_ON_TIME,
    "反則勝ち": endings.WIN_BY_FOUL,
    "反則手": endings.WIN_BY_FOUL,
    "反則負け": endings.LOSS_BY_FOUL,
    "不戦勝": endings.WIN_BY_DEFAULT,
    "不戦敗": endings.LOSS_BY_DEFAULT,
    "接続切れ": endings.LOSS_BY_DEFAULT,
    "中断": endings.UNFINISHED,
    "封じ手": endings.UNFINISHED,
    "待った": endings.UNFINISHED,
    "エラー": endings.UNFINISHED,
}

# Patterns, for text in which wide digits and signs have become plain ones.
SQUARE = f"[1-9][1-9{NUMERALS}]"
SIDE = "|".join(SIDES)
MARK = f"[{''.join(SIDE_MARKS)}]"
ENDING = "|".join(sorted(ENDINGS, key=len, reverse=True))
_DIGITS = str.maketrans(NUMERALS, "123456789")


def read_square(text: str) -> Square:
    return Square.from_digits(text.translate(_DIGITS))


def read_count(text: str) -> int:
    """Of pieces in a hand: nothing for one, digits, or numerals up to nineteen."""
    before, ten, units = text.translate(_DIGITS).partition("十")
    return 10 + int(units or 0) if ten else int(before or 1)


def handicap_squares(name: str) -> list[Square] | None:
    """None if there is no such handicap."""
    name = name.replace("10", "十").translate(str.maketrans("123456789", NUMERALS))
    name += "ち" if name.endswith("落") else ""
    squares = HANDICAPS.get(_OTHER_HANDICAP_NAMES.get(name, name))
    return None if squares is None else list(map(Square.from_digits, squares.split()))

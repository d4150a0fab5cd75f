"""Small KIF and CSA records, and their games in the words of USI."""

import unicodedata

EVEN = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
# The bishops are traded, and one comes back.
USI_MOVES = "7g7f 3c3d 8h2b+ 3a2b B*4e"
KIF_MOVES = ("7六歩(77)", "3四歩(33)", "2二角成(88)", "同 銀(31)", "4五角打")
CSA_MOVES = ("+7776FU", "-3334FU", "+8822UM", "-3122GI", "+0045KA")
_WIDE = {
    ord(sign): unicodedata.lookup(f"FULLWIDTH {unicodedata.name(sign)}") for sign in "123456789:"
}


def wide(text):
    """With the digits and colons that Japanese programs write."""
    return text.translate(_WIDE)


def numbered(*moves, first=1):
    return "".join(
        f"{number:4} {wide(move[0])}{move[1:]}\n" for number, move in enumerate(moves, first)
    )


def kif(*moves, head="手合割:平手\n", tail=""):
    return f"{wide(head)}手数----指手---------消費時間--\n{numbered(*moves)}{tail}"


def csa(*statements, head="V2.2\nN+Anna\nN-Bram\nPI\n+\n"):
    return head + "".join(f"{statement}\n" for statement in statements)


def diagram(pieces, sente="なし", gote="なし"):
    """`pieces` is like "51v玉 59玉"."""
    names = {word[:2]: word[2:].rjust(2) for word in pieces.split()}
    rows = [
        "|" + "".join(names.get(f"{file}{rank}", " ・") for file in range(9, 0, -1)) + f"|{numeral}"
        for rank, numeral in enumerate("一二三四五六七八九", 1)
    ]
    edge, files = f"+{'-' * 27}+", wide("  9 8 7 6 5 4 3 2 1")
    return "\n".join([f"後手の持駒:{gote}", files, edge, *rows, edge, f"先手の持駒:{sente}", ""])


def usi(node):
    return node.parent.board().usi(node.move)


def usis(node):
    """Of the main line from here."""
    return " ".join(map(usi, node.mainline()))


def lines(node):
    """The whole tree, with each variation between brackets after the move that it replaces."""
    words = []
    while node.variations:
        node, *others = node.variations
        words += [usi(node), *(f"({f'{usi(other)} {lines(other)}'.strip()})" for other in others)]
    return " ".join(words)


def verdict(game):
    return tuple(game.headers.get(name) for name in ("Result", "Termination", "Ending"))

"""What each key of a definition means, by its table in schema.py, for the JSON Schema."""

_ZONE = (
    'A zone or a list of them: from [zones], or "first rank", "second rank", "last rank" '
    'or "anywhere".'
)
_NAME = "Its name, in en, nl or both. The Dutch name may start with de or het."

CHOSEN_KEYS = {
    "en": "In English.",
    "nl": "In Dutch.",
    "de": "In German.",
    "white": "The side with the capital letters, whose first rank is rank 1.",
    "black": "The side with the small letters.",
}

MEANINGS = {
    "DefinitionTable": {
        "format": "The version of this file format.",
        "id": "A short name in lower-case letters, digits and hyphens.",
        "revision": "A number from 1, to raise when the rules change.",
        "name": "The game's name, in en, nl or both.",
        "summary": "A sentence that says how the game goes.",
        "credit": "A sentence that says who made the game.",
        "start": "The starting position, as a FEN.",
        "sides": "Other names and colours for White and Black.",
        "board": "The board, drawn as either grid or lines.",
        "zones": "Named sets of cells, one for each side.",
        "figures": "What can be printed on a cell, by its code in the drawing.",
        "pieces": "The kinds of piece, each under its capital letter. "
        '"+P" is the other side of P: only P promotes to it, and it is P again once captured.',
        "castling": "Lets the king castle with a partner.",
        "rotation": "Gives pieces facings, and a quarter rotation after the move.",
        "reserve": "The ways in which captured pieces come back.",
        "ending": "How the game is won or drawn.",
        "shuffle": "Numbered starts that shuffle the first rank, as in Chess960.",
    },
    "SideTable": {
        "name": "The side's name, in en, nl or both.",
        "colour": 'The colour of its pieces, such as "#1b7f3b".',
    },
    "BoardTable": {
        "grid": "Rows of squares between ''' quotes: . or a figure's code, or # for a gap.",
        "lines": "Points (. or a figure's code) joined by the strokes - | / and \\, between ''' "
        "quotes. X and + are crossings. Two columns make a file, and two rows a rank.",
        "reconstruction": "Tells players that the board is not the inventor's own.",
        "chequered": "Whether a grid has light and dark squares; true by default.",
    },
    "ZoneTable": {
        "white": 'White\'s cells, such as ["a1", "f1"].',
        "black": 'Black\'s cells, such as ["a8", "f8"].',
    },
    "MoveTable": {
        "directions": "One direction or a list. A move has one of directions, leap and offsets. "
        '"arrows" means those on the piece\'s square.',
        "distance": 'With directions: a number (1 by default), a range such as "1-4", or "any".',
        "over": 'With directions: what the move passes. "nothing" by default.',
        "leap": "A leap such as [2, 1], in all eight ways.",
        "offsets": "Just these leaps, each as [right, forward].",
        "only": "Makes this a move that never captures, or only a capture.",
        "from_zone": f"The move exists only from here. {_ZONE}",
        "side": "Only this side has the move.",
    },
    "FigureTable": {
        "name": _NAME,
        "symbol": "One sign to show it by.",
        "look": "Its picture.",
        "arrows": "The compass directions of its arrows.",
        "moves": "The moves that it gives a piece with moves_as_figure.",
        "shelters": "The letters of the pieces that cannot be captured on it.",
    },
    "PieceTable": {
        "name": _NAME,
        "letter": "Its letter in Dutch and German notation, if that differs.",
        "unlettered": "Its moves are written without a letter, like a pawn's.",
        "symbol": "One sign to show it by.",
        "look": "Its picture.",
        "moves": "Its own moves. With [rotation], those at facing 0.",
        "moves_as_figure": "It also has the moves of the figure on its square.",
        "promotion": "Where it promotes, and to what.",
        "never_on": f"Where it cannot go. {_ZONE}",
        "en_passant": "After it goes two cells forward, straight or diagonally, enemy pieces with "
        "this key may capture it on the cell that it passed.",
        "resets_clock": "Its moves restart the count of fifty, as captures and promotions do.",
        "value": "Its worth to the engine, where 100 is a chess pawn. Otherwise derived.",
    },
    "PromotionTable": {
        "zone": f"Where it promotes. {_ZONE}",
        "to": "The letters of the pieces that it can become.",
        "optional": "It may decline, except on a cell of its never_on.",
        "on_leaving": "With optional: it may also promote on a move that starts in the zone.",
    },
    "CastlingTable": {
        "partner": "The letter of the piece that the king castles with.",
        "short": "Where the two pieces end in short castling.",
        "long": "Where the two pieces end in long castling.",
        "from_any_file": "They may start on any file, as in Chess960. For at most ten files.",
    },
    "WingTable": {
        "king": "The file where the king ends.",
        "partner": "The file where its partner ends.",
    },
    "RotationTable": {
        "half_on_reaching": f"A piece that moves here may rotate a half. {_ZONE}",
        "blockable": "The letters of the pieces that may rotate an eighth, which blocks them.",
        "release": "A blocked enemy piece that is jumped is freed.",
        "blocked_screen": 'What a blocked piece is to a move over "one piece": a screen like '
        "any other (the default), a stop, or something to pass freely.",
    },
    "ReserveTable": {
        "return": "Captured pieces of one kind return by themselves.",
        "put_back": "Reaching a zone lets a side place a captured piece of its own.",
        "give_back": "A certain capture gives a piece back. Put Gg in the start's third field.",
        "drop": "A captured piece changes sides, and may be placed instead of a move.",
    },
    "DropTable": {
        "zone": f"Where a piece may be placed; anywhere by default. {_ZONE}",
        "one_per_file": "These are not placed on a file where their side has one already.",
        "never_mates": "Placing one of these may not give mate.",
    },
    "ReturnTable": {
        "piece": "The letter of the piece that returns.",
        "when_both_have": "How many of them both sides must have off the board.",
        "zone": f"Each empty cell here gets one. {_ZONE}",
        "once": "They return only once in a game.",
    },
    "PutBackTable": {
        "by": "The letters of the pieces whose move earns it.",
        "on_reaching": f"Where that move must end. {_ZONE}",
        "zone": f"Where the piece may be placed; anywhere by default. {_ZONE}",
    },
    "GiveBackTable": {
        "at_capture": "The number of the capture at which a side gives a piece back.",
        "zone": f"Where its owner places it. {_ZONE}",
    },
    "EndingTable": {
        "king": "The king's letter. It goes with win_by.",
        "win_by": 'How the king is beaten. With "mate", it may not stay attacked.',
        "bare_king": "A side with only its king on the board loses, whatever it has in hand "
        "or in reserve.",
        "no_moves": 'What it means to have no move. "draw" by default.',
        "insufficient_material": "By letter: when a side with only this kind beside its king "
        "cannot mate.",
        "fifty_moves": "Whether the fifty-move rule holds; true by default.",
        "repetition": "The game ends once a position has stood so many times. "
        "Without this key, three allow a claim and five end it.",
        "perpetual_check": 'With repetition: "loss" if a side that checked all along loses.',
        "declaration": "A side whose king has reached a zone may declare a win.",
    },
    "DeclarationTable": {
        "zone": f"Where the king must stand, unattacked. {_ZONE}",
        "pieces": "How many of its other pieces must stand there too.",
        "points": "How many points those, and the pieces in hand, must be worth together.",
        "worth": "By letter: a piece's points, if not 1. Its other side counts the same.",
    },
    "PointsTable": {"white": "For White.", "black": "For Black."},
    "MaterialTable": {
        "at_most": "Only with at most so many of them.",
        "on_one_colour": "Only if all those on the board are on squares of one colour.",
        "unless_opponent_has": "Not if the opponent has a piece with one of these letters.",
    },
    "ShuffleTable": {
        "draws": "The pieces that get a place by lot, in this order.",
        "rest": "The letters of the pieces that fill up the rank from the left.",
    },
    "DrawTable": {
        "piece": "The letter of the piece to place.",
        "count": "How many of them; 1 by default.",
        "on": "Only on squares of this colour. Such draws come first.",
    },
}

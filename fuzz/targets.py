"""What must hold for any input to the readers: a clear refusal, or a result that round-trips."""

import io
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import veldheer

ROOT = Path(__file__).resolve().parents[1]
FINDINGS = ROOT / "tests" / "cases" / "fuzz"
GAMES = veldheer.games()


def _game_and_text(data: bytes) -> tuple[str, str]:
    """The first byte chooses the game."""
    return GAMES[data[0] % len(GAMES)] if data else GAMES[0], data[1:].decode(errors="replace")


def _exercise(board: veldheer.Board) -> None:
    """Play on a little, by the first and the last step in turn."""
    for index in range(8):
        if not board.pending_steps:
            assert veldheer.Board(board.fen(), game=board.rules).fen() == board.fen()
            board.outcome(claim_draw=True)
        if steps := board.legal_steps:
            board.push_step(steps[-(index % 2)])


def fen(data: bytes) -> None:
    game, text = _game_and_text(data)
    try:
        board = veldheer.Board(text, game=game)
    except veldheer.InvalidFenError as error:
        error.describe("nl")
        return
    _exercise(board)


def san(data: bytes) -> None:
    game, text = _game_and_text(data)
    board = veldheer.Board(game=game)
    for word in text.split(" "):
        before = board.fen()
        try:
            move = board.parse_san(word)
        except veldheer.MoveError:
            assert board.explain(word)
            assert board.fen() == before
        else:
            assert board.push_san(board.san(move)) == move


def pgn(data: bytes) -> None:
    errors: list[veldheer.RecordError] = []
    for game in veldheer.read_games(io.BytesIO(data), errors=errors):
        with suppress(veldheer.LimitError):
            (again,) = veldheer.parse_games(str(game))
            assert str(again) == str(game)
    for error in errors:
        error.describe("nl")


def kif(data: bytes) -> None:
    pgn(b"#KIF\n" + data)


def csa(data: bytes) -> None:
    pgn(b"'CSA\n" + data)


def definition(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        path.write_bytes(data)
        try:
            rules = veldheer.load_rules(path)
        except veldheer.DefinitionError as error:
            error.describe("nl")
            return
    _exercise(veldheer.Board(game=rules))


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target for target in (fen, san, pgn, kif, csa, definition)
}


def try_input(target: str, data: bytes) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", veldheer.FenWarning)
        warnings.simplefilter("ignore", veldheer.RecordWarning)
        TARGETS[target](data)


def seeds(target: str) -> list[bytes]:
    """Sound inputs to start from, and those that once broke the target."""
    return _sound_inputs(target) + [path.read_bytes() for path in FINDINGS.glob(f"{target}-*")]


def _sound_inputs(target: str) -> list[bytes]:
    if target == "definition":
        folders = (Path(veldheer.__file__).parent / "rules" / "builtin", ROOT / "tests" / "games")
        return [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.toml"))]
    if target in ("kif", "csa"):
        paths = sorted(ROOT.glob(f"fuzz/seeds/*.{target}"))
        texts = [path.read_text(encoding="utf-8") for path in paths]
        return [text.encode(encoding) for text in texts for encoding in ("utf-8", "cp932")]
    found = [path.read_bytes() for path in sorted(ROOT.glob("tests/cases/pgn/*"))]
    found = found if target == "pgn" else []
    for number, game in enumerate(GAMES):
        board, sans = veldheer.Board(game=game), []
        while board.ply() < 40 and (moves := list(board.legal_moves)):
            move = moves[board.ply() * 37 % len(moves)]
            sans.append(board.san(move))
            board.push(move)
        forms = {"fen": board.fen(), "san": " ".join(sans)}
        prefix = bytes([number]) if target in forms else b""
        found.append(prefix + forms.get(target, str(veldheer.Game.from_board(board))).encode())
    return found

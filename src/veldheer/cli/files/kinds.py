"""What a file's name says that it holds, so that no command writes something else there."""

from enum import Enum
from pathlib import Path

from veldheer.cli.common import usage_error
from veldheer.i18n import quoted

COMPRESSED_ENDINGS = (".gz", ".bz2", ".zst", ".zip", ".xz")


class FileKind(Enum):
    """What commands write, with the endings that fit. The first is the usual one."""

    PGN = (".pgn", ".txt")
    MOVES = (".moves", ".txt")
    FEN = (".fen", ".epd", ".txt")
    EPD = (".epd", ".fen", ".txt")
    JSON = (".json", ".txt")
    JSONL = (".jsonl", ".json", ".txt")
    HTML = (".html", ".htm")
    SVG = (".svg", ".html", ".htm", ".txt")
    PNG = (".png",)
    PDF = (".pdf",)
    WEIGHTS = (".weights",)
    PUZZLES = (".puzzles", ".txt")
    DATABASE = (".db", ".sqlite", ".sqlite3")


_NEVER_WRITTEN = (
    *(".toml", ".db-wal", ".db-shm"),
    *(".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".jkf", ".psn", ".sfen"),
    *(".cbh", ".cbv", ".si4", ".si5"),
    *(".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".jpg", ".jpeg", ".gif", ".webp"),
)


def check_name(path: str | Path, kind: FileKind) -> None:
    """An ending that says nothing, such as .out or none at all, fits every kind."""
    ending = Path(path).suffix.lower()
    if ending in COMPRESSED_ENDINGS:
        raise usage_error("the output is not compressed; pipe it instead")
    if ending not in kind.value and (
        ending in _NEVER_WRITTEN or any(ending in other.value for other in FileKind)
    ):
        raise usage_error(
            "{file} is the name of another kind of file than is written; let it end in {ending}",
            file=quoted(Path(path).name),
            ending=kind.value[0],
        )

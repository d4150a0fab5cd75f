"""Keeps what playtests learned where the engine finds it, within a bounded space."""

from contextlib import suppress
from pathlib import Path

from veldheer.board.games import Rules
from veldheer.engine.knowledge import own_weights_path
from veldheer.engine.weights import SUFFIX, Weights, read_weights
from veldheer.errors import VeldheerError
from veldheer.lab.training.folder import write_whole

# Each visitor of a server can add files. Beyond either limit, the oldest are removed.
MOST_FILES, MOST_BYTES = 500, 100_000_000
_COMMAND = "veldheer balance "


def command_for(rules: Rules) -> str:
    """It marks a playtest's weights. Those from `veldheer train` are never removed."""
    return _COMMAND + rules.id


def keep(rules: Rules, weights: Weights) -> bool:
    """Whether they could be kept. A file that is already there stays: it may be the user's."""
    path = own_weights_path(rules)
    try:
        if path.exists():
            return False
        write_whole(path, weights.encode())
    except (VeldheerError, OSError):
        return False
    # Another playtest may be clearing the folder too.
    with suppress(OSError):
        _remove_oldest(path.parent)
    return True


def _remove_oldest(folder: Path) -> None:
    files = {path: path.stat() for path in folder.glob(f"*{SUFFIX}") if _is_from_playtest(path)}
    newest_first = sorted(files, key=lambda path: -files[path].st_mtime_ns)
    size = 0
    for count, path in enumerate(newest_first, start=1):
        size += files[path].st_size
        if count > MOST_FILES or size > MOST_BYTES:
            path.unlink(missing_ok=True)


def _is_from_playtest(path: Path) -> bool:
    try:
        commands = read_weights(path).commands
    except VeldheerError:
        return False
    return len(commands) == 1 and commands[0].startswith(_COMMAND)

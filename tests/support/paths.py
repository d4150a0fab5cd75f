"""Where the tests find the project's files."""

from pathlib import Path

import veldheer

TESTS = Path(__file__).resolve().parents[1]
ROOT = TESTS.parent
BUILTIN = Path(veldheer.__file__).parent / "rules" / "builtin"

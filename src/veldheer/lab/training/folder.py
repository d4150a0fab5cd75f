"""Where a training run keeps its games and each round's weights."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING

from veldheer.engine.knowledge import digest_of
from veldheer.engine.weights import Weights
from veldheer.errors import VeldheerError
from veldheer.files import data_folder, replacing, write_refusals
from veldheer.i18n import Message

if TYPE_CHECKING:
    from veldheer.lab.training.rounds import Plan

# Of the samples. A folder is no use to a version that lays them out differently.
_FORMAT = 2


def _identity(plan: "Plan") -> bytes:
    """What may not change when a run goes on. The games and nodes of later rounds may."""
    start = plan.start and _hash_of(plan.start)
    facts = {"definition": digest_of(plan.rules), "width": plan.width, "seed": plan.seed}
    return json.dumps({"format": _FORMAT, **facts, "from": start}).encode()


def _hash_of(weights: Weights) -> str:
    arrays = (weights.arrays[name] for name in sorted(weights.arrays))
    return hashlib.sha256(b"".join(arrays)).hexdigest()


def usual_folder(plan: "Plan") -> Path:
    name = f"{plan.rules.id}-{hashlib.sha256(_identity(plan)).hexdigest()[:8]}"
    return data_folder() / "training" / name


def claim_folder(folder: Path, plan: "Plan") -> None:
    marker = folder / "training.json"
    if not marker.is_file():
        if any(folder.glob("round-*")):
            raise _not_ours(folder)
        write_whole(marker, _identity(plan))
    elif marker.read_bytes() != _identity(plan):
        raise _not_ours(folder)


def _not_ours(folder: Path) -> VeldheerError:
    return VeldheerError(
        Message(
            "{folder} holds a training with another game, --width, --seed or --from; "
            "choose another --folder",
            folder=folder,
        )
    )


def write_whole(path: Path, data: bytes) -> None:
    """Also makes its folder."""
    with write_refusals(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(data)

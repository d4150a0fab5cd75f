"""Weights and bundles from strangers."""

import io
import random
import zipfile
import zlib
from array import array

import pytest

from support.teaching import MISJUDGED, OTHER_RULES, SENSIBLE, rules_of, weights_like
from veldheer.errors import VeldheerError
from veldheer.web.teaching.files import MOST_BYTES, bundle, definition_in, weights_in
from veldheer.web.teaching.models import TeachingFile


def upload(data):
    return TeachingFile.model_construct(name="mine", data=data)


def zipped(method=zipfile.ZIP_DEFLATED, **files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_bundle_gives_back_its_game_and_its_weights():
    rules, weights = rules_of(MISJUDGED), weights_like(SENSIBLE)
    file = upload(bundle(rules, weights.encode()))
    assert definition_in(file) == ("tiny.toml", MISJUDGED.encode())
    assert weights_in(file, rules) == weights_in(upload(weights.encode()), rules) == weights
    with pytest.raises(VeldheerError, match="mine: these weights were trained when tiny had other"):
        weights_in(file, rules_of(OTHER_RULES))


def test_a_bad_file_is_refused_with_its_cause():
    weights = weights_like(SENSIBLE)
    sound, many_rows = weights.encode(), {"linear": array("h", bytes(1_000_000))}
    head = b"\n".join(sound.split(b"\n")[:2])
    for data, cause in [
        (b"", "not a file of weights"),
        (MISJUDGED.encode(), "not a file of weights"),
        (sound + bytes(MOST_BYTES), "too large"),
        (sound[:-9], "damaged"),
        (head + b"\n" + zlib.compress(bytes(20_000_000), 1), "damaged"),
        (weights._replace(commands=["x" * 20_000]).encode(), "damaged"),
        (
            weights._replace(games=weights.games | dict.fromkeys("12345678", "x")).encode(),
            "damaged",
        ),
        (weights._replace(arrays=weights.arrays | many_rows).encode(), "damaged"),
        (zipped(**{"a.toml": "", "b.txt": ""}), "exactly one .weights file"),
        (zipped(**{"a.weights": sound, "b.weights": sound}), "exactly one .weights file"),
        (zipped(**{"a.weights": bytes(2 * MOST_BYTES)}), "too large"),
        (zipped(zipfile.ZIP_BZIP2, **{"a.weights": sound}), "zip file is damaged"),
        (zipped(**dict.fromkeys(map(str, range(30)), "")), "zip file is damaged"),
    ]:
        with pytest.raises(VeldheerError, match=f"^mine: .*{cause}"):
            weights_in(upload(data), rules_of(MISJUDGED))


def test_a_bundle_with_changed_headers_is_read_or_refused_but_never_crashes():
    rules, weights, dice = rules_of(MISJUDGED), weights_like(SENSIBLE), random.Random(1)
    sound, refusals = bundle(rules, weights.encode()), 0
    for _ in range(400):
        data = bytearray(sound)
        data[dice.randrange(-140, 0)] = dice.choice([0, 1, 127, 255])
        try:
            assert weights_in(upload(bytes(data)), rules) == weights
        except VeldheerError:
            refusals += 1
    assert 0 < refusals < 400

"""keeps_fields.py STORED NEW fails unless the new JSON has every value of the stored one. It may have more."""

import json
import sys
from pathlib import Path


def compare(stored, new, place):
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert key in new, f"{place}.{key} is gone"
            compare(value, new[key], f"{place}.{key}")
    elif isinstance(stored, list):
        assert len(stored) == len(new), f"{place} has another length"
        if place.endswith((".planes", ".corners")):  # a brush has them in no promised order
            stored, new = sorted(stored), sorted(new)
        for index, pair in enumerate(zip(stored, new)):
            compare(*pair, f"{place}[{index}]")
    else:
        assert stored == new, f"{place} was {stored!r} and is {new!r}"


compare(*(json.loads(Path(path).read_text()) for path in sys.argv[1:]), "")

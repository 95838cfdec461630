"""swap_sets.py LEVEL.lunx: plants a fault, by giving the zones each other's sets."""

import struct
import sys
from pathlib import Path

path = Path(sys.argv[1])
data = bytearray(path.read_bytes())
offset, count = struct.unpack_from("<2I", data, data.index(b"ZONE") + 4)
places = [offset + 32 * zone + 28 for zone in range(count)]
sets = [data[place:place + 4] for place in places]
for place, other in zip(places, reversed(sets)):
    data[place:place + 4] = other
path.write_bytes(data)

"""Uses the example plugin in the current folder. The expected values are worked out by hand from the inputs."""

import struct
import subprocess
import unittest
from pathlib import Path

# Two columns, each 32 by 32 from z = -32, which reach 0 and 128: an L seen from the side.
STEP = b"P2 2 1 # black, then white\n4\n0 4"
STEP_VOLUME = 32 * 32 * (32 + 160)


def levelc(*arguments):
    return subprocess.run(["levelc", *arguments], capture_output=True, text=True)


def convert(name, content, output, *options):
    if content is not None:
        Path(name).write_bytes(content)
    subprocess.run(["levelc", name, "-o", output, *options], check=True)
    return Path(output).read_bytes()


def lun_section(data, index, layout):
    count, offset = (struct.unpack_from("<I", data, start + 4 * index)[0] for start in (8, 24))
    return list(struct.iter_unpack(layout, data[offset : offset + count * struct.calcsize(layout)]))


def stl_triangles(data):
    assert len(data) == 84 + 50 * struct.unpack_from("<I", data, 80)[0]
    return [(row[3:6], row[6:9], row[9:12]) for row in struct.iter_unpack("<12fH", data[84:])]


def volume(triangles):
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for a, b, c in triangles for i in range(3)) / 6


class ExamplePlugin(unittest.TestCase):
    def test_a_height_map_becomes_columns_of_the_options_size(self):
        data = convert("step.pgm", STEP, "step.lun", "--set", "pgm.cell=8", "--set", "pgm.height=20")
        vertices = [[value / 65536 for value in vertex] for vertex in lun_section(data, 1, "<3i")]
        self.assertEqual([(min(axis), max(axis)) for axis in zip(*vertices)], [(0, 16), (0, 8), (-8, 20)])

    def test_plain_raw_and_deep_images_enclose_the_same_volume(self):
        for image in (STEP, b"P5\n2 1\n255\n\x00\xff", b"P5\n2 1\n256\n\x00\x00\x01\x00"):
            triangles = stl_triangles(convert("step.pgm", image, "step.stl", "--profile", "lv220c"))
            self.assertAlmostEqual(volume(triangles), STEP_VOLUME)

    def test_a_map_has_the_same_triangles_in_stl_as_in_lun(self):
        lun = convert("cellar.map", None, "cellar.lun", "--profile", "lv220c")
        stl = convert("cellar.map", None, "cellar.stl", "--profile", "lv220c")
        faces, vertices = lun_section(lun, 2, "<3H14x"), lun_section(lun, 1, "<3i")
        in_lun = {tuple(tuple(round(value / 65536) for value in vertices[i]) for i in face) for face in faces}
        in_stl = {tuple(tuple(map(round, corner)) for corner in triangle) for triangle in stl_triangles(stl)}
        self.assertGreater(len(in_stl), 500)
        self.assertLessEqual(in_stl, in_lun)  # the writer leaves out tool faces

    def test_the_pass_runs_only_when_asked(self):
        level = b'{ "classname" "worldspawn" }\n{ "classname" "light" "origin" "7 9 -30" }'
        for options, place in (((), (7, 9, -30)), (("--set", "passes=[snap]"), (0, 16, -32))):
            light = lun_section(convert("light.map", level, "light.lun", *options), 3, "<4x3i4x")[-1]
            self.assertEqual(light, tuple(value * 65536 for value in place))

    def test_its_options_are_shown_and_validated(self):
        self.assertRegex(levelc("--print-profile").stdout, r"(?s)\npgm:.*cell: 32")
        refusal = levelc("plugin/hills.pgm", "--set", "pgm.cell=0")
        self.assertNotEqual(refusal.returncode, 0)
        self.assertIn("pgm.cell", refusal.stderr)

    def test_a_bad_image_is_refused_by_name(self):
        for image, code in ((b"P2 2 1 4 0 9", "bad-pgm"), (b"P5 2 1 255 \0", "truncated")):
            Path("bad.pgm").write_bytes(image)
            refusal = levelc("bad.pgm")
            self.assertEqual(refusal.returncode, 1)
            self.assertRegex(refusal.stderr, rf"bad\.pgm.*error.*\[{code}\]")
            self.assertFalse(Path("bad.lun").exists())


unittest.main()

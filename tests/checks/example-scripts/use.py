"""Uses the example scripts in the current folder. Expected values come from the inputs, or from outside tools."""

import json
import struct
import subprocess
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

# Prints what a game would draw: the place, texture coordinates and brightness of each vertex.
N64_GAME = r"""
#include "level.c"
#include <stdio.h>
_Static_assert(sizeof(level_vertex) == 16, "a Vtx has 16 bytes");
int main(void) {
    for (uint32_t b = 0; b < level_batch_count; ++b)
        for (uint32_t i = 0; i < level_batches[b].vertex_count; ++i) {
            const level_vertex v = level_vertices[level_batches[b].first_vertex + i];
            printf("%d %d %d %d %d %d %d\n", v.x, v.y, v.z, v.s, v.t, v.r, level_batches[b].texture[0]);
        }
}
"""


def levelc(*arguments, status=0):
    run = subprocess.run(["levelc", "--plugin-dir", "scripts", *arguments], capture_output=True, text=True)
    assert run.returncode == status, run.stderr
    return run.stderr


def stl_triangles(path):
    return np.array([row[3:] for row in struct.iter_unpack("<12f2x", Path(path).read_bytes()[84:])]).reshape(-1, 3, 3)


def volume(triangles):
    return np.linalg.det(triangles).sum() / 6


def as_assimp_reads(path):
    subprocess.run(["assimp", "export", path, "read.assjson", "-fassjson"], check=True, capture_output=True)
    return json.loads(Path("read.assjson").read_text())


def by_corner(meshes, attribute):
    return np.concatenate([np.reshape(attribute(mesh), (len(mesh["vertices"]) // 3, -1))[mesh["faces"]]
                           for mesh in meshes])


class ExampleScripts(unittest.TestCase):
    def setUp(self):
        # A room of 3 by 1 cells, 64 wide and 128 high, with a lamp at its east end.
        Path("hall.plan").write_text("#####\r\n#@.*#\r\n#####")
        Path("red").mkdir(exist_ok=True)
        Image.new("RGB", (64, 64), (255, 0, 0)).save("red/red.png")
        self.red = "--textures", "red", "--set", "plan.wall=red", "--set", "plan.floor=red"

    def test_a_plan_becomes_a_sealed_room_of_its_size(self):
        levelc("--strict", "hall.plan", "-o", "hall.stl", *self.red)
        self.assertAlmostEqual(volume(stl_triangles("hall.stl")), -192 * 64 * 128, delta=1)

    def test_a_bad_plan_is_refused_at_its_place(self):
        Path("bad.plan").write_text("###\n#?#")
        self.assertIn("bad.plan:2:2: error: ", levelc("bad.plan", status=1))

    def test_the_rules_name_each_breach(self):
        levelc("scripts/crypt.plan", "-o", "crypt.map")
        levelc("crypt.map", "--set", "passes=rules")
        text = Path("crypt.map").read_text().replace('"map" "cellar"', "")
        Path("broken.map").write_text(text + '{\n"classname" "info_player_start"\n}\n')
        errors = levelc("broken.map", "--set", "passes=rules", status=1)
        self.assertIn("this exit names no map", errors)
        self.assertIn(f"broken.map:{text.count(chr(10)) + 1}:1: error: a level has only one start", errors)
        self.assertFalse(Path("broken.lun").exists())

    def test_the_n64_arrays_compile_and_hold_the_lit_room(self):
        levelc("hall.plan", "-o", "level.c", *self.red)
        Path("game.c").write_text(N64_GAME)
        subprocess.run(["gcc", "-Wall", "-Wextra", "-Werror", "game.c", "-o", "game"], check=True)
        rows = np.loadtxt(subprocess.run("./game", capture_output=True, text=True).stdout.splitlines())
        self.assertAlmostEqual(volume(rows[:, :3].reshape(-1, 3, 3)), -192 * 64 * 128, delta=1)
        self.assertEqual((rows[:, 1].min(), rows[:, 1].max()), (0, 128))
        self.assertGreater(rows[rows[:, 0] == 256, 5].mean(), rows[rows[:, 0] == 64, 5].mean())
        self.assertEqual(set(rows[:, 6]), {0xF801})
        # 64 units are one repeat: 32 texels of 32 steps.
        floors = [corners for corners in rows.reshape(-1, 3, 7) if not corners[:, 1].any()]
        self.assertTrue(floors and all(np.ptp(corners[:, 3]) == 16 * np.ptp(corners[:, 0]) for corners in floors))

    def test_assimp_reads_the_iqm_as_the_lit_room(self):
        levelc("hall.plan", "-o", "hall.iqm", *self.red)
        model = as_assimp_reads("hall.iqm")
        triangles = by_corner(model["meshes"], lambda mesh: mesh["vertices"])
        normals = by_corner(model["meshes"], lambda mesh: mesh["normals"])
        self.assertAlmostEqual(volume(triangles), -192 * 64 * 128, delta=1)
        fronts = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        np.testing.assert_allclose(normals[:, 0], fronts / np.linalg.norm(fronts, axis=1)[:, None], atol=1e-6)
        names = [entry["value"] for entry in model["materials"][0]["properties"] if entry["key"] == "$tex.file"]
        self.assertEqual(Image.open(names[0]).convert("RGB").getpixel((0, 0)), (255, 0, 0))


unittest.main()

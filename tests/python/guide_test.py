"""The scripts of docs/python.md, run as that page says."""

import subprocess
import sys

from numpy.testing import assert_allclose

import inbetween
from support import EXAMPLES, ROOT, Case


class Guide(Case):
    def run_script(self, name: str, *arguments: object) -> str:
        script = ROOT / "docs/scripts" / name
        self.assertIn(script.read_text(), (ROOT / "docs/python.md").read_text())
        words = [sys.executable, "-m", "inbetween", script, *arguments]
        return subprocess.check_output(list(map(str, words)), text=True, cwd=self.folder)

    def test_hopping_row(self) -> None:
        self.run_script("hopping_row.py", "new", "-o", "row.inb", "--count", 3, "--height", 2)
        balls = inbetween.open(self.folder / "row.inb").objects("mesh")
        self.assertEqual(len(balls), 3)
        assert_allclose(balls[2].get("position", 15), (2.4, 2.5, 0), atol=1e-6)

    def test_ripples(self) -> None:
        self.run_script("ripples.py", "new", "-o", "ripples.inb", "--side", 5)
        ripples = inbetween.open(self.folder / "ripples.inb")["Ripples"]
        self.assertEqual(len(ripples.triangles()), 32)
        assert_allclose(ripples.points()[12], (0, 0.1, 0))

    def test_mark_sinking(self) -> None:
        self.project.interpolation = "linear"
        self.add("add.mesh.cube").curve("position.y").set_keys([1, 11, 21], [1.5, -0.5, 1.5])
        self.saved()
        said = self.run_script("mark_sinking.py", "saved.inb", "-o", "marked.inb", "--mesh", "Cube")
        self.assertEqual(said, "Cube is under the floor on 9 frames.\n")
        self.assertEqual((self.folder / "marked.inb").read_text().count("Sinks"), 1)

    def test_render_cameras(self) -> None:
        self.add("add.mesh.cube")
        self.add("add.camera", position=(0, 0, 3))
        self.add("add.camera", position=(0, 0, 9))
        self.saved()
        self.run_script("render_cameras.py", "saved.inb", "--out", "views", "--width", 32)
        self.assertEqual(len({own.read_bytes() for own in self.folder.glob("views/*.png")}), 2)

    def test_retarget_folder(self) -> None:
        (self.folder / "takes").mkdir()
        walk = inbetween.open(EXAMPLES / "walk.inb")
        for name, last in (("short", 6), ("long", 12)):
            walk.export(self.folder / f"takes/{name}.bvh", frames=(1, last))
        self.run_script("retarget_folder.py", EXAMPLES / "walk.inb", "--captures", "takes", "--out", "fbx")
        for name, count in (("short", 6), ("long", 12)):
            exported = inbetween.open(self.folder / f"fbx/{name}.fbx")
            self.assertEqual([len(own.frames) for own in exported.clips], [count])
            last = exported.clip.last
            assert_allclose(exported["Figure"].points(last).max(axis=0)[1], walk["Figure"].points(count).max(axis=0)[1],
                            atol=0.03)

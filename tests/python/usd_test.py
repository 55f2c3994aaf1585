"""USD, in and out."""

import os
import subprocess
import unittest

from numpy.testing import assert_allclose

import inbetween
from support import EXAMPLES, PROGRAM, ROOT, Case
from usd_comparing import OPENUSD, complaints_of_usdchecker, round_trip_error, skinning_error


class WithoutOpenUsd(Case):
    def test_the_message_says_how_to_get_it(self) -> None:
        refused = subprocess.run([PROGRAM, "convert", EXAMPLES / "car.inb", self.folder / "car.usdc"], text=True,
                                 capture_output=True, env={**os.environ, "INBETWEEN_USD_PYTHON": "/absent"})
        self.assertEqual(refused.returncode, 1)
        self.assertIn("conda-forge openusd", refused.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


@unittest.skipUnless(OPENUSD.exists(), "OpenUSD is not installed.")
class WithOpenUsd(Case):
    def test_a_stage_in_centimetres_with_z_up(self) -> None:
        with self.assertWarnsRegex(UserWarning, "NurbsCurves"):
            stage = inbetween.open(ROOT / "tests/fixtures/stage.usda")
        assert_allclose(stage["Tile"].points(6)[2], (1, 2.5, -2), atol=1e-6)
        assert_allclose(stage["Roof"].points()[:, 1].max(), 1, atol=1e-6)  # The crease keeps the ridge.
        assert_allclose(stage["Red"].material.colour, (0.5, 0, 0))
        assert_allclose(stage["Lens"].camera.focal_length, 100)  # On a sensor twice as high.
        assert_allclose(stage["Kite"].points(3)[1], (2, 0, 0), atol=1e-6)
        self.assertEqual(len(stage["Kite"].triangles(11)), 2)
        assert_allclose(stage["Dust"].points(11), [(0, 1, 0), (0, 2, 0)], atol=1e-6)

    def test_a_skin_is_posed_by_openusd_as_it_is_here(self) -> None:
        project, file = inbetween.open(EXAMPLES / "walk.inb"), self.folder / "walk.usdz"
        project.export(file, frames=(1, 6))
        self.assertEqual(complaints_of_usdchecker(file), "")
        self.assertTrue(0 < skinning_error(project, file) < 1e-4)
        self.assertLess(round_trip_error(project, file, range(1, 7)), 2e-4)

    def test_caches_come_back(self) -> None:
        self.add("add.mesh.plane", position=(0, 2, 0))
        for command in ("cloth.cotton", "particles.sparks", "add.implicit.metaballs"):
            self.project.run(command)
        self.project.selection[-1].curve("metaballs.reach").set_keys([1, 4], [1.5, 2.5])
        self.project.export(self.folder / "caches.usdc", frames=(1, 4))
        self.assertEqual(complaints_of_usdchecker(self.folder / "caches.usdc"), "")
        self.assertLess(round_trip_error(self.project, self.folder / "caches.usdc", range(1, 5)), 2e-4)

    def test_instancers_nest_and_their_prototypes_move(self) -> None:
        (self.folder / "nest.usda").write_text("""#usda 1.0
            (metersPerUnit = 1)
            def PointInstancer "Outer" {
                int[] protoIndices = [0, 0]
                point3f[] positions = [(0, 0, 0), (10, 0, 0)]
                rel prototypes = </Outer/Inner>
                def PointInstancer "Inner" {
                    int[] protoIndices = [0, 0]
                    point3f[] positions = [(0, 0, 0), (0, 0, 5)]
                    rel prototypes = </Outer/Inner/Leaf>
                    def Mesh "Leaf" {
                        double3 xformOp:translate.timeSamples = {1: (0, 0, 0), 3: (0, 2, 0)}
                        uniform token[] xformOpOrder = ["xformOp:translate"]
                        point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
                        int[] faceVertexCounts = [3]
                        int[] faceVertexIndices = [0, 1, 2]
                    }
                }
            }""")
        points = inbetween.open(self.folder / "nest.usda")["Outer"].points(3)
        assert_allclose(points[::3], [(0, 2, 0), (0, 2, 5), (10, 2, 0), (10, 2, 5)], atol=1e-6)

    def test_a_step_does_not_slide(self) -> None:
        self.project.interpolation = "step"
        self.add("add.mesh.cube").curve("position.x").set_keys([1, 3], [0, 1])
        self.project.export(self.folder / "step.usda", frames=(1, 4))
        curve = inbetween.open(self.folder / "step.usda")["Cube"].curve("position.x")
        assert_allclose(curve.sample([2.5, 2.99, 3]), [0, 0, 1], atol=1e-6)

    def test_clips_take_a_file_each_or_are_told_of(self) -> None:
        self.add("add.mesh.cube")
        self.project.run("clip.new")
        self.assertIn('The file holds one clip, which is "Main".', self.project.export(self.folder / "a.usdc"))
        self.project.export(self.folder / "b.usdc", file_per_clip=True)
        self.assertEqual(len(list(self.folder.glob("b_*.usdc"))), 2)
        self.assertEqual(inbetween.open(self.folder / "b_Main.usdc").clip.name, "Main")

    def test_a_damaged_file_is_refused_by_name(self) -> None:
        (self.folder / "cut.usda").write_text((ROOT / "tests/fixtures/stage.usda").read_text()[:400])
        with self.assertRaisesRegex(inbetween.Error, "cut.usda"):
            inbetween.open(self.folder / "cut.usda")

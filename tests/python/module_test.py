"""The module, as a script meets it."""

import json
import subprocess

import numpy
from numpy.testing import assert_allclose

import inbetween
from support import EXAMPLES, PROGRAM, Case


class Editing(Case):
    def test_properties_are_attributes_in_metres_and_degrees(self) -> None:
        cube = self.add("add.mesh.cube", position=(1, 2, 3))
        cube.rotation = (0, 90, 0)
        cube.cube.size = (2, 2, 4)
        assert_allclose(cube.position, (1, 2, 3))
        assert_allclose(cube.matrix() @ (1, 0, 0, 1), (1, 2, 2, 1), atol=1e-6)
        assert_allclose(cube.points().max(axis=0), (3, 3, 4), atol=1e-6)
        assert_allclose(cube.points(world=False).max(axis=0), (1, 1, 2))
        self.assertEqual(cube.triangles().shape, (12, 3))

    def test_a_curve_takes_and_gives_arrays(self) -> None:
        cube = self.add("add.mesh.cube")
        self.project.interpolation = "linear"
        cube.curve("position.y").set_keys(numpy.array([1, 11]), numpy.array([0.0, 5.0]))
        cube.key("position.y", 21, 1)
        assert_allclose(cube.curve("position.y").keys, [(1, 0), (11, 5), (21, 1)])
        assert_allclose(cube.curve("position.y").sample([3, 16]), (1, 3), atol=1e-6)
        assert_allclose(self.project.matrices([cube], [3, 16])[:, 0, 1, 3], (1, 3), atol=1e-6)

    def test_a_key_is_set_even_where_its_value_already_shows(self) -> None:
        cube = self.add("add.mesh.cube")
        for frame, value in ((1, 1), (5, 1), (9, 3)):
            cube.key("scale", frame, value)
        assert_allclose(cube.curve("scale.z").keys, [(1, 1), (5, 1), (9, 3)])

    def test_a_failure_leaves_the_playhead_and_the_selection(self) -> None:
        cube = self.add("add.mesh.cube")
        with self.assertRaises(inbetween.Error):
            self.project.run("deform.bend", objects=[], at=7)
        self.assertEqual((self.project.frame, self.project.selection), (1, [cube]))

    def test_an_object_of_another_project_is_refused(self) -> None:
        other = inbetween.new()
        other.run("add.mesh.sphere")
        with self.assertRaisesRegex(inbetween.BadArgument, "another project"):
            other.run("deform.bend", objects=[self.add("add.mesh.cube")])

    def test_a_mesh_is_made_of_arrays(self) -> None:
        sail = self.project.add_mesh("Sail", numpy.eye(3), [[0, 1, 2]])
        sail.set_points(2 * numpy.eye(3))
        assert_allclose(sail.points(), 2 * numpy.eye(3))
        with self.assertRaises(inbetween.Error):
            self.project.add_mesh("Torn", numpy.eye(3), [[0, 1, 3]])

    def test_a_block_is_one_step(self) -> None:
        empty = self.saved()
        with self.project:
            self.add("add.mesh.cube").name = "箱子"
            self.project.commands.deform_bend()
        self.assertEqual(len(self.project["箱子"].features), 4)
        self.project.undo()
        self.assertEqual(self.saved(), empty)

    def test_a_block_that_raises_is_taken_back(self) -> None:
        empty = self.saved()
        with self.assertRaises(ZeroDivisionError), self.project:
            self.add("add.mesh.cube")
            print(1 / 0)
        self.assertEqual(self.saved(), empty)

    def test_errors_name_the_cause(self) -> None:
        cube = self.add("add.mesh.cube")
        with self.assertRaisesRegex(inbetween.BadArgument, "add.mesh.cube"):
            self.project.run("add.mesh.cub")
        with self.assertRaisesRegex(inbetween.BadArgument, "position"):
            self.project.run("add.mesh.cube", positon=(0, 0, 0))
        with self.assertRaisesRegex(inbetween.BadArgument, "Cube"):
            self.project["Cub"]
        with self.assertRaisesRegex(inbetween.BadArgument, "finite"):
            cube.position = (0, numpy.nan, 0)
        with self.assertRaisesRegex(inbetween.Error, "absent.glb"):
            inbetween.open(self.folder / "absent.glb")
        with self.assertRaises(AttributeError):
            cube.positon = (0, 0, 0)  # type: ignore[attr-defined]

    def test_every_command_is_a_documented_method(self) -> None:
        commands = json.loads(subprocess.check_output([PROGRAM, "commands"]))
        methods = [own for name, own in vars(type(self.project.commands)).items() if not name.startswith("_")]
        self.assertEqual([own.__doc__.partition("\n")[0] for own in methods], [own["description"] for own in commands])


class Files(Case):
    def test_a_project_is_saved_as_the_program_saves_it(self) -> None:
        self.project = inbetween.open(EXAMPLES / "car.inb")
        subprocess.run([PROGRAM, "convert", EXAMPLES / "car.inb", self.folder / "car.inb"], check=True)
        self.assertEqual(self.saved(), (self.folder / "car.inb").read_bytes())

    def test_a_render_is_that_of_the_program(self) -> None:
        inbetween.open(EXAMPLES / "car.inb").render(self.folder / "a.png", frames=5, width=32, height=18, samples=2)
        subprocess.run([PROGRAM, "render", EXAMPLES / "car.inb", "-o", self.folder / "b.png", "--frames", "5", "--size",
                        "32x18", "--samples", "2"], check=True, capture_output=True)
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())

    def test_an_export_does_not_replace_its_source(self) -> None:
        self.add("add.mesh.cube")
        self.project.export(self.folder / "cube.glb")
        with self.assertRaises(inbetween.Error):
            inbetween.open(self.folder / "cube.glb").export(self.folder / "cube.glb")

"""What the Python tests share."""

import pathlib
import tempfile
import unittest

import inbetween

ROOT = pathlib.Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "resources/examples"
PROGRAM = pathlib.Path(inbetween.__file__).parents[2] / "bin/inbetween"


class Case(unittest.TestCase):
    """Has a new project, and a folder whose name has a space and an accent."""

    def setUp(self) -> None:
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(prefix="inbetween tést ")))
        self.project = inbetween.new()

    def add(self, command: str, **arguments: object) -> inbetween.Object:
        self.project.run(command, **arguments)
        return self.project.selection[-1]

    def saved(self) -> bytes:
        self.project.save(self.folder / "saved.inb")
        return (self.folder / "saved.inb").read_bytes()

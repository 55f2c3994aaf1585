"""Open, query, edit, save, export and render Inbetween projects, with no display.

Lengths are metres, angles degrees and times frames.

    project = inbetween.open("body.ply")
    project.run("rig.auto")
    project.save("hero.inb")
"""

import os
import warnings
from typing import Literal

from ._connection import BadArgument, Error, Path
from .objects import Curve, Object
from .project import Clip, Project
from .scripts import Between

__all__ = ["BadArgument", "Between", "Clip", "Curve", "Error", "Object", "Project", "new", "open"]


def new() -> Project:
    """An empty project."""
    from ._module import ModuleConnection  # The editor's console has no need of the compiled part.

    return Project(ModuleConnection())


def open(path: Path, *, unit: float | Literal["guess"] = 1, up: Literal["x", "y", "z", "guess"] = "y") -> Project:
    """Reads a project or a model. What had to be left out or repaired is a warning.

    `unit` is the metres in each unit of a BVH, OBJ, PLY or STL file, and `up` its axis that points up.
    """
    project = new()
    for sentence in project._connection.call("open", path=os.fspath(path), unit=unit, up=up):
        warnings.warn(sentence, stacklevel=2)
    return project

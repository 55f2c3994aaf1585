"""Holds a USD file against the project that it was exported from."""

import collections
import pathlib
import subprocess
from collections.abc import Iterable

import numpy
from numpy.typing import NDArray

import inbetween
from support import PROGRAM

OPENUSD = PROGRAM.parents[1] / "lib/inbetween/openusd/bin"


def distance(ours: NDArray[numpy.float32], theirs: NDArray[numpy.float32]) -> float:
    """How far corresponding points are apart, at worst."""
    return float(numpy.linalg.norm(ours - theirs, axis=-1).max(initial=0)) if ours.shape == theirs.shape else numpy.inf


def surfaces_of(project: inbetween.Project, frame: int) -> dict[tuple[str, int], tuple[NDArray[numpy.float32], ...]]:
    """Each mesh's points; and its triangles' corners, which do not depend on how the points are numbered."""
    surfaces: dict[tuple[str, int], tuple[NDArray[numpy.float32], ...]] = {}
    counts: collections.Counter[str] = collections.Counter()
    for own in project.objects("mesh"):
        points, triangles = own.points(frame), own.triangles(frame)
        if len(points):
            counts[own.name] += 1
            surfaces[own.name, counts[own.name]] = points, points[triangles] if len(triangles) else points
    return surfaces


def round_trip_error(project: inbetween.Project, file: pathlib.Path, frames: Iterable[int]) -> float:
    """In metres, over all that has points. Objects that share a name are paired in their order."""
    back = inbetween.open(file)
    errors = []
    for frame in frames:
        ours, theirs = surfaces_of(project, frame), surfaces_of(back, frame)
        errors += [min(map(distance, own, theirs[key])) if key in theirs else numpy.inf for key, own in ours.items()]
    return max(errors)


def skinning_error(project: inbetween.Project, file: pathlib.Path) -> float:
    """In metres, against UsdSkel.BakeSkinning."""
    out = file.with_suffix(".npz")
    subprocess.run([OPENUSD / "python", pathlib.Path(__file__).with_name("usd_check.py"), file, out], check=True)
    errors = [0.0]
    for key, points in numpy.load(out).items():
        frame, name = key.split(" ", 1)
        errors.append(distance(project[name].points(int(frame)), points))
    return max(errors)


def complaints_of_usdchecker(file: pathlib.Path) -> str:
    checked = subprocess.run([OPENUSD / "usdchecker", file], capture_output=True, text=True)
    return checked.stdout + checked.stderr if checked.returncode else ""

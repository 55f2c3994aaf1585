"""What the writing modules share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy
from pxr import Gf, Sdf, Usd, Vt

from exchange import OWN_DATA, Array, Json


class Names:
    """Gives valid names that differ within each parent."""

    def __init__(self) -> None:
        self._taken: dict[object, set[str]] = {}

    def take(self, parent: object, wanted: str) -> str:
        stem = "".join(own if Sdf.Path.IsValidIdentifier("_" + own) else "_" for own in wanted)
        stem = stem if Sdf.Path.IsValidIdentifier(stem) else "_" + stem
        taken = self._taken.setdefault(parent, set())
        name, number = stem, len(taken)
        while name in taken:
            number += 1
            name = f"{stem}_{number}"
        taken.add(name)
        return name

    def define(self, stage: Usd.Stage, parent: Sdf.Path, wanted: str, kind: str) -> Usd.Prim:
        """The prim shows the name that was wanted, even if it cannot have it."""
        prim = stage.DefinePrim(parent.AppendChild(self.take(parent, wanted)), kind)
        if prim.GetName() != wanted:
            prim.SetDisplayName(wanted)
        return prim


def animate(attribute: Usd.Attribute, frames: Iterable[float], values: Array, convert: Callable[[Any], object]) -> None:
    """Sets a default if there is one value, and else time samples."""
    if (values == values[0]).all():
        attribute.Set(convert(values[0]))
        return
    for frame, value in zip(frames, values):
        attribute.Set(convert(value), frame)


def keep_own(prim: Usd.Prim, values: Json) -> None:
    if values:
        prim.SetCustomDataByKey(OWN_DATA, json.dumps(values))


def vector(numbers: Array) -> Gf.Vec3f:
    return Gf.Vec3f(*map(float, numbers))


def matrix(numbers: Array) -> Gf.Matrix4d:
    return Gf.Matrix4d(*map(float, numbers.ravel()))


def vectors(rows: Array) -> Vt.Vec3fArray:
    return Vt.Vec3fArray.FromNumpy(numpy.ascontiguousarray(rows, "f4").reshape(-1, 3))


def floats(numbers: Array) -> Vt.FloatArray:
    return Vt.FloatArray.FromNumpy(numpy.ascontiguousarray(numbers, "f4").ravel())


def integers(numbers: Array) -> Vt.IntArray:
    return Vt.IntArray.FromNumpy(numpy.ascontiguousarray(numbers, "i4").ravel())


def quaternions(rows: Array) -> Vt.QuatfArray:
    """From rows of x, y, z and w."""
    return Vt.QuatfArray.FromNumpy(numpy.ascontiguousarray(rows, "f4").reshape(-1, 4))


def split_matrices(matrices: Array) -> tuple[Array, Array, Array]:
    """The translations, quaternions and scales of matrices that have no shear."""
    linear = matrices[:, :3, :3].astype(float)
    scales = numpy.linalg.norm(linear, axis=2)
    scales[:, 0] *= numpy.where(numpy.linalg.det(linear) < 0, -1, 1)
    axes = linear / numpy.where(scales == 0, 1, scales)[:, :, None]
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = axes.transpose(1, 2, 0)
    # Each row is the quaternion times four of one of its parts. The one with the largest such part is the most exact.
    rows = numpy.array([
        [1 + xx - yy - zz, xy + yx, zx + xz, yz - zy],
        [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
        [zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx],
        [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
    ]).transpose(2, 0, 1)
    turns = rows[numpy.arange(len(rows)), rows.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return matrices[:, 3, :3], turns / numpy.linalg.norm(turns, axis=1, keepdims=True), scales


def aligned(turns: Array) -> Array:
    """Quaternions over time, each with the sign that is nearer to the one before."""
    flips = numpy.where((turns[1:] * turns[:-1]).sum(axis=-1) < 0, -1, 1)
    return numpy.concatenate([turns[:1], turns[1:] * numpy.cumprod(flips, axis=0)[..., None]])

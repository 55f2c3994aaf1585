"""Objects, and the curves that animate them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._connection import BadArgument
from ._features import Feature
from .schemas import FEATURE_TYPES, ObjectFeatures

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    from .project import Project


class Object(ObjectFeatures):
    """A mesh, a joint, a camera, a material or the like.

    Its transform's properties are its own, as in `cube.position`. Each other feature has the name of its type, as in
    `cube.bend.angle`. An address is the same without the object: "position", "position.y" or "bend.angle".
    """

    __slots__ = ("project", "id")

    def __init__(self, project: Project, id: int) -> None:
        super().__init__(self, "transform")
        self.project = project
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Object) and (other.project, other.id) == (self.project, self.id)

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name!r}>"

    def _reference(self, connection: object) -> object:
        if connection is not self.project._connection:
            raise BadArgument(f"{self.name!r} is in another project.")
        return self.id

    def _described(self, key: str) -> Any:
        return self.project._connection.call("object", object=self.id)[key]

    def _feature(self, key: str) -> Any:
        for feature in self.features:
            if feature._address.startswith(key + "#"):
                return feature
        raise AttributeError(f"{self.name!r} has no feature {key!r}.")

    @property
    def name(self) -> str:
        return str(self._described("name"))

    @name.setter
    def name(self, name: str) -> None:
        self.project.run("object.rename", object=self, name=name)

    @property
    def rotation(self) -> Any:
        """Degrees about X, Y and Z. It is `euler` or `quaternion`, whichever the object turns by."""
        return self.get("rotation")

    @rotation.setter
    def rotation(self, rotation: ArrayLike) -> None:
        self.set("rotation", rotation)

    @property
    def kind(self) -> str:
        """One of empty, mesh, joint, camera, light, path, lattice, material, layer and scene."""
        return str(self._described("kind"))

    @property
    def parent(self) -> Object | None:
        """Setting it keeps the object's motion in the world."""
        parent = self._described("parent")
        return Object(self.project, parent) if parent else None

    @parent.setter
    def parent(self, parent: Object | None) -> None:
        self.project.run("object.setParent", children=[self], parent=parent)

    @property
    def children(self) -> list[Object]:
        return [Object(self.project, child) for child in self._described("children")]

    @property
    def features(self) -> list[Feature]:
        """In the order that they act."""
        return [FEATURE_TYPES.get(key, Feature)(self, f"{key}#{id}") for key, id in self._described("features")]

    def get(self, address: str, frame: float | None = None) -> Any:
        """A value at a frame, or at the playhead."""
        return self.project.get((self, address), frame)

    def set(self, address: str, value: object) -> None:
        """As `Project.set`."""
        self.project.set((self, address), value)

    def key(self, address: str, frame: float | None = None, value: object = None) -> None:
        """Sets a key at a frame, or at the playhead. Without a value, it holds the one that shows there."""
        with self.project.step("Set key"):
            if frame is not None:
                self.project.frame = frame
            if value is not None:
                self.project.run("value.set", property=(self, address), auto_key=True,
                                 value=self.project._whole((self, address), value))
            self.project.run("value.key", property=(self, address))

    def curve(self, address: str) -> Curve:
        """That of one number, such as "position.y". It may have no keys yet."""
        if self.project._has_parts((self, address)):
            raise BadArgument(f"A curve is of one number, such as {address}.x.")
        return Curve(self.project, [self.id, address])

    @property
    def curves(self) -> list[Curve]:
        """Those that have keys in the project's clip and layer."""
        return [Curve(self.project, address) for address in self.project._connection.call("curves", object=self.id)]

    def matrix(self, frame: float | None = None) -> NDArray[numpy.float32]:
        """The 4×4 matrix that takes a column vector from its own space to the world."""
        matrix: NDArray[numpy.float32] = self.project.matrices([self], [frame])[0, 0]
        return matrix

    def points(self, frame: float | None = None, *, world: bool = True) -> NDArray[numpy.float32]:
        """Its mesh's points as a render has them, after all deformers, in an n×3 array."""
        return self.project._connection.array("points", "f4", (-1, 3), object=self.id, frame=frame, world=world)

    def triangles(self, frame: float | None = None) -> NDArray[numpy.uint32]:
        """The numbers of three of those points in each row, anticlockwise from outside."""
        return self.project._connection.array("triangles", "u4", (-1, 3), object=self.id, frame=frame)

    def set_points(self, points: ArrayLike, shape: str = "") -> None:
        """Moves the points that its mesh stores, which are in its own space and before any deformer. With `shape`,
        the blend shape of that name takes them, and is added if need be."""
        self.project.run("mesh.setPoints", object=self, points=points, shape=shape)


class Curve:
    """One number over time, in the project's clip and layer."""

    def __init__(self, project: Project, address: object) -> None:
        self._project = project
        self.address = address

    def __repr__(self) -> str:
        return f"<Curve {self.address}>"

    @property
    def keys(self) -> NDArray[numpy.float64]:
        """A row for each key: its frame and its value."""
        return self._project._connection.array("keys", "f8", (-1, 2), address=self.address)

    def set_keys(self, frames: ArrayLike | Iterable[float], values: ArrayLike) -> None:
        """Replaces all its keys. They take the project's `interpolation` and `tangents`."""
        self._project.run("curve.set", property=self.address, frames=frames, values=values)

    def sample(self, frames: ArrayLike | Iterable[float]) -> NDArray[numpy.float64]:
        """What plays on these frames, with all layers and drivers."""
        return self._project._connection.array("sample", "f8", (-1,), address=self.address, frames=frames)

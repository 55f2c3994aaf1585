"""One open project."""

from __future__ import annotations

import contextlib
import dataclasses
import numbers
import os
import pathlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from ._connection import BadArgument, Connection, Path
from .objects import Object
from .schemas import Commands

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

ObjectLike: TypeAlias = "Object | str | int"
Address: TypeAlias = "str | Sequence[ObjectLike]"
Frames: TypeAlias = "int | tuple[int, int] | range | None"
T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Clip:
    """A named animation, as it was when it was asked for."""

    id: int
    name: str
    first: int
    last: int

    @property
    def frames(self) -> range:
        return range(self.first, self.last + 1)

    def _reference(self, _: object) -> object:
        return self.id


class _State(Generic[T]):
    """A setting that is outside the document, so that changing it is no undo step."""

    def __init__(self, part: str, doc: str) -> None:
        self._part = part
        self.__doc__ = doc

    def __get__(self, project: Project, owner: type) -> T:
        value: T = self if project is None else project._connection.call("get", part=self._part)
        return value

    def __set__(self, project: Project, value: T) -> None:
        project._set(self._part, value)


class Project:
    """A document, with the playhead and the selection that its commands act on.

    An object is given as an `Object`, or by its name, its path ("Hero/Hips") or its id. An address names a property:
    "Cube.position", "Cube.position.y", "Cube.bend.angle" or "Face.weights[2]".
    """

    __slots__ = ("_connection", "_blocks", "commands")

    frame = _State[float]("frame", "The playhead. Moving it drops changes to keyed values that were not keyed.")
    auto_key = _State[bool]("autoKey", "Whether a change sets a key.")
    stepped = _State[bool]("stepped", "Whether every curve shows as if it held its last key.")
    rest = _State[bool]("rest", "Whether skeletons are at rest, where moving a joint changes the skeleton.")
    interpolation = _State[Literal["step", "linear", "bezier", "eased", "squad"]]("interpolation", "Of new keys.")
    tangents = _State[Literal["auto", "smooth", "flat", "linear", "aligned", "broken"]]("tangents", "Of new keys.")

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._blocks: list[contextlib.AbstractContextManager[None]] = []
        self.commands = Commands(self)
        """Each command as a method: `project.commands.rig_auto()` is `project.run("rig.auto")`."""

    def __repr__(self) -> str:
        return f"<Project {self.file.name if self.file else 'untitled'}>"

    def _set(self, part: str, value: object) -> None:
        self._connection.call("set", part=part, value=value)

    # Editing

    def run(self, command: str, /, **arguments: object) -> str:
        """Runs a command by its id, as one undo step, and gives whatever the artist would be told.

        Besides its own arguments it takes `objects`, `keys`, `points`, `vertices`, `faces`, `clip`, `layer` and `at`,
        which select and move the playhead first; and `auto_key` and `rest`, which hold for this command alone.
        """
        return str(self._connection.call("run", command=command, arguments=arguments))

    @contextlib.contextmanager
    def step(self, name: str = "Script") -> Iterator[None]:
        """Makes a `with` block one undo step. If the block raises an exception, all of it is taken back."""
        self._connection.call("begin")
        kept = None
        try:
            yield
            kept = name
        finally:
            self._connection.call("end", name=kept)

    @contextlib.contextmanager
    def detour(self) -> Iterator[None]:
        """Lets a `with` block go to other frames and clips without leaving changes that were not keyed.

        The playhead returns to them when it ends.
        """
        self._connection.call("detour", begins=True)
        try:
            yield
        finally:
            self._connection.call("detour", begins=False)

    def __enter__(self) -> Project:
        self._blocks.append(self.step())
        self._blocks[-1].__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._blocks.pop().__exit__(*exception)

    def undo(self, steps: int = 1) -> None:
        self._connection.call("jump", steps=-steps)

    def redo(self, steps: int = 1) -> None:
        self._connection.call("jump", steps=steps)

    def get(self, address: Address, frame: float | None = None) -> Any:
        """A value at a frame, or at the playhead. Vectors, colours, rotations and lists of points are arrays."""
        found = self._connection.call("value", address=address, frame=frame)
        kind, value = found["type"], found["value"]
        if kind == "object":
            return None if value is None else self[value]
        if kind == "objects":
            return [None if item is None else self[item] for item in value]
        if isinstance(value, list) and kind != "address":
            import numpy

            array = numpy.array(value, float)
            array.flags.writeable = False  # Writing into it would not reach the project.
            return array
        return float(value) if kind == "number" else value

    def set(self, address: Address, value: object) -> None:
        """Sets a value as the inspector would. A picture is given by its file.

        A keyed value takes a key if `auto_key` is on. Otherwise the change lasts until the playhead moves.
        """
        if self._kind(address) == "points":
            self.run("value.setPoints", property=address, to=value)
        else:
            self.run("value.set", property=address, value=self._whole(address, value))

    def _kind(self, address: Address) -> str:
        return str(self._connection.call("value", address=address, frame=None)["type"])

    def _has_parts(self, address: Address) -> bool:
        last = address if isinstance(address, str) else str(address[-1])
        return self._kind(address) in ("vector", "colour", "rotation") and not last.endswith((".x", ".y", ".z", ".w"))

    def _whole(self, address: Address, value: object) -> object:
        """One number for a vector stands for all three."""
        return [value] * 3 if isinstance(value, numbers.Real) and self._has_parts(address) else value

    def add_mesh(self, name: str, points: ArrayLike, faces: ArrayLike | Iterable[Iterable[int]] = ()) -> Object:
        """Each face lists its points, anticlockwise from outside. With faces, points that none uses are left out."""
        self.run("mesh.create", name=name, points=points, faces=faces)
        return self.selection[-1]

    # Objects and clips

    def __getitem__(self, name: ObjectLike) -> Object:
        return Object(self, self._connection.call("find", objects=[name])[0])

    def __contains__(self, name: ObjectLike) -> bool:
        try:
            return bool(self[name])
        except BadArgument:
            return False

    def __iter__(self) -> Iterator[Object]:
        return iter(self.objects())

    def objects(self, kind: str | None = None) -> list[Object]:
        """Those of a kind, such as "mesh" or "material". Without one, all that have a place in the world."""
        return [Object(self, id) for id in self._connection.call("objects", kind=kind)]

    @property
    def scene(self) -> Object:
        """What holds the world and the output settings, as in `project.scene.output.samples`."""
        return self.objects("scene")[0]

    def matrices(self, objects: Iterable[ObjectLike], frames: Iterable[float | None]) -> NDArray[numpy.float32]:
        """A 4×4 world matrix for each frame, and in that for each object."""
        objects, frames = list(objects), list(frames)
        shape = (len(frames), len(objects), 4, 4)
        return self._connection.array("matrices", "f4", shape, objects=objects, frames=frames).swapaxes(2, 3)

    @property
    def fps(self) -> float:
        """The command "project.setRate" changes it."""
        return float(self._connection.call("project")["fps"])

    @property
    def file(self) -> pathlib.Path | None:
        """The project file that it was read from."""
        file = self._connection.call("project")["file"]
        return pathlib.Path(file) if file else None

    @property
    def clips(self) -> list[Clip]:
        return [Clip(own["id"], own["name"], *own["range"]) for own in self._connection.call("project")["clips"]]

    @property
    def clip(self) -> Any:
        """The `Clip` that plays and takes keys. It may be set by its name."""
        return next(own for own in self.clips if own.id == self._connection.call("project")["clip"])

    @clip.setter
    def clip(self, clip: Clip | str | int) -> None:
        self._set("clip", clip)

    @property
    def layer(self) -> Any:
        """The `Object` of the clip's layer that takes keys, or None for its base. It may be set by its name."""
        layer = self._connection.call("get", part="layer")
        return None if layer is None else self[layer]

    @layer.setter
    def layer(self, layer: ObjectLike | None) -> None:
        self._set("layer", layer)

    @property
    def seconds(self) -> float:
        """The playhead, in seconds."""
        return self.frame / self.fps

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        self._set("frame", {"seconds": seconds})

    # Selecting

    @property
    def selection(self) -> list[Object]:
        """The last is the active one. A command that adds objects selects them."""
        named = self._connection.call("get", part="objects")
        return [Object(self, id) for id in self._connection.call("find", objects=named)]

    def select(self, *objects: ObjectLike) -> None:
        """Selects these objects, and none of their keys or points."""
        self._set("objects", objects)

    def select_keys(self, *curves: Sequence[object]) -> None:
        """Each is an address and its frames. Two frames in a tuple stand for all the keys from one to the other.

        project.select_keys(["Cube.position.y", [1, (12, 24)]])
        """
        self._set("keys", curves)

    def select_points(self, points: Iterable[Address], handles: int = 0) -> None:
        """Selects points of the active path or lattice. `handles` is the id of the deformer whose handles show."""
        self._set("points", {"points": points, "handles": handles})

    def work_on_mesh(
        self,
        on: bool = True,
        *,
        painted: int = 0,
        joint: ObjectLike | None = None,
        shape: int | None = None,
        posed: bool = False,
        in_between: int | None = None,
    ) -> None:
        """Starts or ends work on the active object's stored mesh.

        That is editing its points or those of a blend `shape` or of its `in_between`, or else painting the mask of the
        deformer with the id `painted`, or a `joint`'s weights.
        """
        self._set("work", {"on": on, "painted": painted, "joint": joint, "shape": shape, "posed": posed,
                           "in_between": in_between})

    def select_parts(self, kind: Literal["vertex", "edge", "face"], parts: ArrayLike) -> None:
        """Selects parts of the mesh that is being worked on, by their numbers. An edge is two vertices."""
        self._set("parts", {"kind": kind, "parts": parts})

    # Files

    def save(self, path: Path) -> None:
        """Writes an .inb file. One that it replaces becomes a backup."""
        self._connection.call("save", path=os.fspath(path))

    def export(
        self,
        path: Path,
        *,
        clip: Clip | str | None = None,
        frames: Frames = None,
        tolerance: float | None = None,
        surface_tolerance: float | None = None,
        baked_limit: float = 40,
        freeze: Iterable[ObjectLike] = (),
        leave_out: Iterable[ObjectLike] = (),
        subdivision: Mapping[Any, int] = {},
        from_zero: bool = False,
        in_place: bool = False,
        preset: Literal["any", "unity", "unreal", "godot"] = "any",
        keep_keys: bool | None = None,
        file_per_clip: bool | None = None,
    ) -> list[str]:
        """Writes a model in the format of the path's extension, and gives the sentences of the report.

        The options are those of `inbetween convert`, but that tolerances are metres.
        """
        if os.fspath(path).lower().endswith(".inb"):
            self.save(path)
            return []
        if isinstance(frames, range) and frames and frames.step == 1:
            frames = frames[0], frames[-1]
        report: list[str] = self._connection.call(
            "export",
            path=os.fspath(path),
            clip=clip,
            frames=frames,
            tolerance=tolerance,
            surfaceTolerance=surface_tolerance,
            bakedLimit=baked_limit,
            freeze=freeze,
            leaveOut=leave_out,
            subdivision=subdivision.items(),
            fromZero=from_zero,
            inPlace=in_place,
            preset=preset,
            keepKeys=keep_keys,
            filePerClip=file_per_clip,
        )
        return report

    def render(
        self,
        path: Path,
        *,
        clip: Clip | str | None = None,
        frames: Frames = None,
        step: int = 1,
        seed: int = 0,
        sequence: bool = False,
        passes: bool = False,
        skip_existing: bool = False,
        **output: object,
    ) -> list[str]:
        """Renders to shot_####.png, .jpg or .exr, to a video, or to a still of the playhead's frame. Gives any notes.

        Any of the scene's output settings may be given for this render alone, such as `width`, `samples` or `camera`.
        """
        if isinstance(frames, range) and frames:
            step *= frames.step
            frames = (frames[0], frames[-1])
        notes: list[str] = self._connection.call(
            "render",
            path=os.fspath(path),
            clip=clip,
            frames=frames,
            step=step,
            seed=seed,
            sequence=sequence,
            passes=passes,
            skipExisting=skip_existing,
            output=output,
        )
        return notes

"""The description of a scene that passes between Inbetween and this program.

It is JSON, beside a block of little-endian arrays. An array is given as [offset, bytes], or as null if it is empty.
Lengths are metres, Y is up, and V counts from the top. A matrix is 16 floats, in the order that USD has them too.
Numbers over time are {frames, values}, with one frame if they never change.

    scene     name, clip, fps, first, last, size, world, materials, meshes, nodes
    mesh      points, faceStarts, corners, slots, creases; and normals, uvs and secondUvs as {values, indices}, with an
              index for each corner. Colours go out for each point as colours and alphas, and come in as tints.
    material  name, values by Inbetween's keys, maps by the same keys, own
    node      name, parent, matrix, visible; camera or light; form (mesh, instances or particles), samples, materials,
              subdivision, skin, shapes, weights. A joint goes out with its skeleton, pose and bind.
    sample    frame; and a mesh, with other points and normals or with placings; or else the arrays of particles

`own` holds the values that USD has no place for. They are kept as custom data.
"""

import json
import os
import struct
from typing import Any, TypeAlias

import numpy
from numpy.typing import ArrayLike, DTypeLike, NDArray

Json: TypeAlias = dict[str, Any]
Array: TypeAlias = NDArray[Any]

SCENE, ARRAYS, METER = 3, 4, 5  # The descriptors.
OWN_DATA = "inbetween"
WRAPS = ["repeat", "clamp", "mirror"]
CREASE = numpy.dtype([("low", "u4"), ("high", "u4"), ("sharpness", "f4")])
INFLUENCE = numpy.dtype([("joint", "u4"), ("weight", "f4")])
# UsdPreviewSurface's inputs, by Inbetween's keys.
SURFACE_INPUTS = {
    "colour": "diffuseColor",
    "emission": "emissiveColor",
    "metallic": "metallic",
    "roughness": "roughness",
    "opacity": "opacity",
    "cutoff": "opacityThreshold",
    "index": "ior",
    "coat": "clearcoat",
    "coatRoughness": "clearcoatRoughness",
}
SENSOR_HEIGHT = 24  # Millimetres.
# The middle of a dome's picture lies along +Z, and that of Inbetween's panorama along +X.
DOME_TURN = 90


def report(done: int, count: int) -> None:
    os.pwrite(METER, struct.pack("=d", done / max(count, 1)), 0)


class Incoming:
    """What Inbetween has sent."""

    def __init__(self) -> None:
        with open(SCENE, "rb") as scene, open(ARRAYS, "rb") as arrays:
            scene.seek(0)
            arrays.seek(0)
            self.scene: Json = json.load(scene)
            self._arrays = memoryview(arrays.read())

    def array(self, holder: Json, key: str, dtype: DTypeLike = "f4", *shape: int) -> Array:
        offset, size = holder.get(key) or (0, 0)
        return numpy.frombuffer(self._arrays[offset:offset + size], dtype).reshape(-1, *shape)

    def samples(self, sampled: Json) -> tuple[Array, Array]:
        """The frames, and a row of numbers for each."""
        frames = self.array(sampled, "frames", "f8")
        return frames, self.array(sampled, "values").reshape(len(frames), -1).astype(float)


class Outgoing:
    """What is being sent to Inbetween."""

    def __init__(self) -> None:
        self.scene: Json = {"materials": [], "meshes": [], "nodes": [], "notes": []}
        self._arrays = open(ARRAYS, "wb")

    def put(self, items: ArrayLike, dtype: DTypeLike = "f4") -> list[int] | None:
        return self.put_bytes(numpy.ascontiguousarray(items, dtype).tobytes())

    def put_bytes(self, data: bytes) -> list[int] | None:
        return [self._arrays.tell(), self._arrays.write(data)] if data else None

    def sampled(self, frames: ArrayLike, values: ArrayLike) -> Json:
        frames, values = numpy.asarray(frames), numpy.asarray(values, "f4")
        count = 1 if (values == values[0]).all() else len(values)
        return {"frames": self.put(frames[:count], "f8"), "values": self.put(values[:count])}

    def note(self, kind: str, subject: str) -> None:
        """Inbetween has a sentence for each kind."""
        if [kind, subject] not in self.scene["notes"]:
            self.scene["notes"].append([kind, subject])

    def finish(self) -> None:
        self._arrays.close()
        with open(SCENE, "w", encoding="utf-8") as scene:
            json.dump(self.scene, scene, allow_nan=False)

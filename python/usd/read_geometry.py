"""Meshes, point instancers, particles and primitives."""

from collections.abc import Iterator
from typing import Any

import numpy
from pxr import Gf, Usd, UsdGeom, UsdShade

from exchange import CREASE, Array, Json
from read_looks import MaterialReader
from reading import Reading, array_at, name_of, own_values

# From Y, along which Inbetween's primitives stand, to each axis.
AXES = {"X": [[0, -1, 0], [1, 0, 0], [0, 0, 1]], "Y": numpy.eye(3).tolist(), "Z": [[1, 0, 0], [0, 0, 1], [0, -1, 0]]}


class Faces:
    """A mesh's faces at one time, without holes and degenerate ones, and wound anticlockwise."""

    def __init__(self, mesh: UsdGeom.Mesh, time: float) -> None:
        self.time = time
        counts = array_at(mesh.GetFaceVertexCountsAttr(), time, "i8")
        self.points = array_at(mesh.GetFaceVertexIndicesAttr(), time, "i8")
        if counts.sum() != len(self.points) or counts.min(initial=0) < 0:
            raise IndexError
        self.is_kept = counts >= 3
        self.is_kept[array_at(mesh.GetHoleIndicesAttr(), time, "i8")] = False
        self.faces = numpy.repeat(numpy.arange(len(counts)), counts)
        order = numpy.arange(len(self.points))
        if mesh.GetOrientationAttr().Get() == UsdGeom.Tokens.leftHanded:
            order = (2 * numpy.cumsum(counts) - counts - 1)[self.faces] - order
        self.corners = order[self.is_kept[self.faces]]  # Which of the file's corners each of ours is.
        self.starts = numpy.concatenate([[0], numpy.cumsum(counts[self.is_kept])])

    def spread(self, values: Array, interpolation: str, indices: Array | None = None) -> Array | None:
        """For each corner, the place of its value. None if there are too few."""
        every = numpy.arange(len(self.faces))
        by_interpolation = {"constant": 0 * every, "uniform": self.faces, "faceVarying": every}
        places = by_interpolation.get(interpolation, self.points)[self.corners]
        if indices is not None and len(indices):
            places = indices[places] if places.max(initial=0) < len(indices) else places - len(places)
        return places if len(places) and 0 <= places.min() and places.max() < len(values) else None

    def primvar(self, primvar: UsdGeom.Primvar, width: int) -> tuple[Array, Array] | None:
        """Its values, and the place of each corner's."""
        if not primvar or not primvar.HasAuthoredValue():
            return None
        values = array_at(primvar.GetAttr(), self.time, "f4", width)
        places = self.spread(values, primvar.GetInterpolation(), numpy.array(primvar.GetIndices(self.time), int))
        return None if places is None else (values, places)


def prototype_prims(instancer: UsdGeom.PointInstancer) -> Iterator[tuple[int, Usd.Prim, Usd.Prim]]:
    """The number and the root of each prototype, with each prim in it but those that lie under another instancer."""
    for place, path in enumerate(instancer.GetPrototypesRel().GetTargets()):
        if root := instancer.GetPrim().GetStage().GetPrimAtPath(path):
            prims = iter(Usd.PrimRange(root, Usd.TraverseInstanceProxies(Usd.PrimIsActive & Usd.PrimIsLoaded)))
            for prim in prims:
                if prim.IsA(UsdGeom.PointInstancer):
                    prims.PruneChildren()
                yield place, root, prim


def attributes_of_copies(instancer: UsdGeom.PointInstancer) -> list[Usd.Attribute]:
    """Those that move or shape what an instancer shows, in its own space."""
    attributes = [own for own in instancer.GetPrim().GetAuthoredAttributes() if "xformOp" not in own.GetName()]
    for _, _, prim in prototype_prims(instancer):
        attributes += [own for own in prim.GetAuthoredAttributes() if own.GetName().startswith(("xformOp:", "points"))]
        attributes += attributes_of_copies(UsdGeom.PointInstancer(prim)) if prim.IsA(UsdGeom.PointInstancer) else []
    return attributes


class GeometryReader:
    def __init__(self, reading: Reading, materials: MaterialReader) -> None:
        self._reading = reading
        self._out = reading.out
        self._materials = materials
        self._samples: dict[object, list[Json]] = {}

    def read(self, prim: Usd.Prim, node: Json, index: int) -> bool:
        """Gives whether it is of a type that is known."""
        try:
            if prim.IsA(UsdGeom.Mesh):
                node.update(self._mesh(UsdGeom.Mesh(prim)))
            elif prim.IsA(UsdGeom.Points):
                node.update(self._particles(UsdGeom.Points(prim)))
            elif prim.IsA(UsdGeom.BasisCurves):
                node.update(self._particles(UsdGeom.BasisCurves(prim)))
            elif prim.IsA(UsdGeom.PointInstancer):
                self._instances(UsdGeom.PointInstancer(prim), node, index)
            else:
                return self._primitive(prim, node, index)
        except (IndexError, ValueError):
            self._out.note("damaged", name_of(prim))
        return True

    def _mesh(self, mesh: UsdGeom.Mesh) -> Json:
        prim = mesh.GetPrim()
        subsets = UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets()
        holders = [prim] + [own.GetPrim() for own in subsets]
        uv_sets: list[str] = []
        described: Json = {"form": "mesh", "materials": [self._materials.bound_to(own, uv_sets) for own in holders]}
        key = (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath(), tuple(uv_sets)
        if key not in self._samples:
            self._samples[key] = self._mesh_samples(mesh, subsets, uv_sets)
        described["samples"] = self._samples[key]
        scheme = mesh.GetSubdivisionSchemeAttr().Get()
        if scheme in (UsdGeom.Tokens.catmullClark, UsdGeom.Tokens.loop):
            keeps_corners = mesh.GetInterpolateBoundaryAttr().Get() == UsdGeom.Tokens.edgeAndCorner
            described["subdivision"] = {"loop": scheme == UsdGeom.Tokens.loop, "keepsCorners": keeps_corners}
            if prim.GetCustomDataByKey("inbetweenLevels"):
                described["subdivision"]["own"] = own_values(prim)
            if mesh.GetCornerIndicesAttr().Get(self._reading.start):
                self._out.note("corners", name_of(prim))
        return described

    def _mesh_samples(self, mesh: UsdGeom.Mesh, subsets: list[UsdGeom.Subset], uv_sets: list[str]) -> list[Json]:
        topology = [mesh.GetFaceVertexCountsAttr(), mesh.GetFaceVertexIndicesAttr(), mesh.GetDisplayColorAttr()]
        samples: list[Json] = []
        before = None
        for time in self._reading.times_of([mesh.GetPointsAttr(), *topology]):
            points = array_at(mesh.GetPointsAttr(), time, "f4", 3) * self._reading.metres
            now = [len(points)] + [own.Get(time) for own in topology]
            if now == before:
                samples.append({"frame": time, "mesh": samples[-1]["mesh"], "points": self._out.put(points)})
            else:
                samples.append({"frame": time, "mesh": len(self._out.scene["meshes"])})
                self._out.scene["meshes"].append(self._polygons(mesh, points, Faces(mesh, time), subsets, uv_sets))
            before = now
        return samples

    def _corners(self, found: tuple[Array, Array] | None) -> Json | None:
        return found and {"values": self._out.put(found[0]), "indices": self._out.put(found[1], "u4")}

    def _polygons(self, mesh: UsdGeom.Mesh, points: Array, faces: Faces, subsets: list[Any],
                  uv_sets: list[str]) -> Json:
        put, time = self._out.put, faces.time
        corners = faces.points[faces.corners]
        if len(corners) and not 0 <= corners.min() <= corners.max() < len(points) or not numpy.isfinite(points).all():
            raise IndexError
        described: Json = {"points": put(points), "faceStarts": put(faces.starts, "u4"), "corners": put(corners, "u4")}
        slots = numpy.zeros(len(faces.is_kept), "u2")
        for slot, subset in enumerate(subsets, 1):
            slots[array_at(subset.GetIndicesAttr(), time, "i8")] = slot
        described["slots"] = put(slots[faces.is_kept], "u2") if subsets else None

        primvars = UsdGeom.PrimvarsAPI(mesh)
        if mesh.GetSubdivisionSchemeAttr().Get() == UsdGeom.Tokens.none:
            normals = array_at(mesh.GetNormalsAttr(), time, "f4", 3)
            places = faces.spread(normals, mesh.GetNormalsInterpolation())
            plain = None if places is None else (normals, places)
            described["normals"] = self._corners(faces.primvar(primvars.GetPrimvar("normals"), 3) or plain)
        else:
            described["creases"] = put(self._creases(mesh, time), CREASE)
        others = [own.GetPrimvarName() for own in primvars.GetPrimvars()
                  if own.GetTypeName().role == "TextureCoordinate"]
        names = [name for name in dict.fromkeys(uv_sets + ["st"] + others) if primvars.HasPrimvar(name)]
        for key, name in zip(("uvs", "secondUvs"), names):
            uvs = faces.primvar(primvars.GetPrimvar(name), 2)
            described[key] = self._corners(uvs and (uvs[0] * [1, -1] + [0, 1], uvs[1]))
        described["tints"] = self._corners(self._tints(mesh, faces))
        return described

    def _tints(self, mesh: UsdGeom.Mesh, faces: Faces) -> tuple[Array, Array] | None:
        """Display colours stand in for a material, and one that is the same all over becomes one."""
        shows = self._materials.shows_display_colour(mesh.GetPrim())
        colour, opacity = mesh.GetDisplayColorPrimvar(), mesh.GetDisplayOpacityPrimvar()
        colours = faces.primvar(colour, 3) if shows and colour.GetInterpolation() != "constant" else None
        if colours is None:
            return None
        alphas = faces.primvar(opacity, 1) or (numpy.ones((1, 1)), 0 * colours[1])
        return numpy.hstack([colours[0][colours[1]], alphas[0][alphas[1]]]), numpy.arange(len(colours[1]))

    @staticmethod
    def _creases(mesh: UsdGeom.Mesh, time: float) -> Array:
        """A crease is a run of points, with one sharpness for all of it or one for each edge."""
        points = array_at(mesh.GetCreaseIndicesAttr(), time, "i8")
        lengths = array_at(mesh.GetCreaseLengthsAttr(), time, "i8")
        sharpness = array_at(mesh.GetCreaseSharpnessesAttr(), time)
        firsts = numpy.delete(numpy.arange(len(points)), numpy.cumsum(lengths) - 1)
        creases = numpy.zeros(len(firsts), CREASE)
        creases["low"], creases["high"] = points[firsts], points[firsts + 1]
        creases["sharpness"] = numpy.repeat(sharpness, lengths - 1) if len(sharpness) == len(lengths) else sharpness
        return creases

    def _particles(self, cloud: UsdGeom.Points | UsdGeom.BasisCurves) -> Json:
        reading, put = self._reading, self._out.put
        primvars = UsdGeom.PrimvarsAPI(cloud)
        samples = []
        for time in reading.times_of([cloud.GetPointsAttr()]):
            points = array_at(cloud.GetPointsAttr(), time, "f4", 3) * reading.metres

            def each(values: Any, width: int, usual: float) -> Array:
                given = numpy.array([] if values is None else values, "f4").reshape(-1, width)
                return numpy.broadcast_to(given if len(given) in (1, len(points)) else usual, (len(points), width))

            def named(name: str) -> Any:
                return primvars.GetPrimvar(name).ComputeFlattened(time) if primvars.HasPrimvar(name) else None

            size = numpy.cbrt(abs(cloud.ComputeLocalToWorldTransform(time).GetDeterminant3())) * reading.metres
            widths = each(named("widths") or cloud.GetWidthsAttr().Get(time), 1, 0.01 / max(size, 1e-9))
            tails = each(named("streak"), 3, 0) * reading.metres if named("streak") else None
            if isinstance(cloud, UsdGeom.BasisCurves):  # Each point's streak runs to the next of its curve.
                spans = numpy.roll(points, -1, axis=0) - points
                spans = (spans @ numpy.array(cloud.ComputeLocalToWorldTransform(time))[:3, :3]).astype("f4")
                if UsdGeom.GetStageUpAxis(reading.stage) == UsdGeom.Tokens.z:
                    spans = spans[:, [0, 2, 1]] * numpy.array([1, 1, -1], "f4")
                spans[numpy.cumsum(array_at(cloud.GetCurveVertexCountsAttr(), time, "i8")) - 1] = 0
                tails = spans
            samples.append({
                "frame": time,
                "points": put(points),
                "radii": put(numpy.abs(widths) * size / 2),
                "colours": put(each(named("displayColor"), 3, 0.8)),
                "opacities": put(each(named("displayOpacity"), 1, 1).clip(0, 1)),
                "tails": None if tails is None else put(tails),
            })
        return {"form": "particles", "samples": samples, "glow": own_values(cloud.GetPrim()).get("glow", 0)}

    def _copies(self, instancer: UsdGeom.PointInstancer, times: list[float]) -> list[tuple[Usd.Prim, list[Array]]]:
        """Each mesh of each prototype, with the matrices of its copies at each time."""
        placings, kinds = [], []
        for time in times:
            own = instancer.ComputeInstanceTransformsAtTime(time, time, instancer.IncludeProtoXform,
                                                            instancer.IgnoreMask)
            kind = array_at(instancer.GetProtoIndicesAttr(), time, "i8")[:len(own)]
            mask = numpy.array(instancer.ComputeMaskAtTime(time), bool)
            placings.append(numpy.array(own, float).reshape(-1, 4, 4))
            kinds.append(numpy.where(mask, kind, -1) if len(mask) == len(kind) else kind)
        copies = []
        for place, root, prim in prototype_prims(instancer):
            inner = [(prim, [numpy.eye(4)[None]] * len(times))] if prim.IsA(UsdGeom.Mesh) else []
            if prim.IsA(UsdGeom.PointInstancer):
                inner = self._copies(UsdGeom.PointInstancer(prim), times)
            elif not inner and prim.IsA(UsdGeom.Gprim):
                self._out.note("type", f"{prim.GetTypeName()} in a PointInstancer")
            for mesh, matrices in inner:
                within = [UsdGeom.XformCache(time).ComputeRelativeTransform(prim, root)[0] for time in times]
                copies.append((mesh, [(own @ numpy.array(step) @ outer[kind == place][:, None]).reshape(-1, 4, 4)
                                      for own, step, outer, kind in zip(matrices, within, placings, kinds)]))
        return copies

    def _instances(self, instancer: UsdGeom.PointInstancer, node: Json, index: int) -> None:
        """Each mesh of each prototype becomes an object with its own copies."""
        reading = self._reading
        times = reading.times_of(attributes_of_copies(instancer))
        parts = []
        for prim, matrices in self._copies(instancer, times):
            part = self._mesh(UsdGeom.Mesh(prim))
            part.pop("subdivision", None)
            shapes = part["samples"]
            latest = (numpy.searchsorted([own["frame"] for own in shapes], times, "right") - 1).clip(0)
            part["form"], part["samples"] = "instances", [
                {**shapes[shape], "frame": time, "placings": self._out.put(reading.in_metres(own))}
                for time, shape, own in zip(times, latest, matrices)
            ]
            parts.append((name_of(prim), part))
        if len(parts) == 1:
            node.update(parts.pop()[1])
        for name, part in parts:
            self._add_child(index, name, numpy.eye(4), part)

    def _add_child(self, parent: int, name: str, matrix: Array, content: Json) -> None:
        placing = self._out.sampled([self._reading.start], [matrix])
        self._out.scene["nodes"].append({"name": name, "parent": parent, "matrix": placing, **content})

    def _primitive(self, prim: Usd.Prim, node: Json, index: int) -> bool:
        def length(*names: str) -> list[float]:
            given = next(prim.GetAttribute(own) for own in names if prim.HasAttribute(own))
            return [given.Get(self._reading.start) * self._reading.metres] * 3 + [0]

        kind = prim.GetTypeName().removesuffix("_1")
        if kind == "Cube":
            parts = [("cube", {"size": length("size")}, 0.0)]
        elif kind == "Sphere":
            parts = [("sphere", {"radius": length("radius")}, 0.0)]
        elif kind == "Plane":
            parts = [("plane", {"width": length("width"), "depth": length("length")}, 0.0)]
        elif kind in ("Cylinder", "Cone", "Capsule"):
            radius, height = {"radius": length("radius", "radiusBottom")}, length("height")
            parts = [("cone" if kind == "Cone" else "cylinder", {**radius, "height": height}, 0.0)]
            parts += [("sphere", radius, end * height[0]) for end in (-0.5, 0.5) if kind == "Capsule"]
        else:
            return False
        axis = prim.GetAttribute("axis").Get() if prim.HasAttribute("axis") else "Y"
        for key, values, lift in parts:
            content = {"primitive": {"type": key, "own": values}, "materials": [self._materials.bound_to(prim, [])]}
            if axis == "Y" and len(parts) == 1:
                node.update(content)
            else:
                turn = Gf.Matrix3d(*numpy.ravel(AXES[axis]).astype(float))
                matrix = Gf.Matrix4d(turn, Gf.Vec3d(0, lift, 0) * turn)
                self._add_child(index, f"{name_of(prim)} {key}", numpy.array(matrix), content)
        return True

"""Meshes, instances, particles and strands, still or cached."""

import numpy
from pxr import Sdf, Usd, UsdGeom, UsdShade, Vt

from authoring import floats, integers, keep_own, quaternions, split_matrices, vectors
from exchange import CREASE, Array, Incoming, Json

DEFAULT = Usd.TimeCode.Default()
Types = Sdf.ValueTypeNames


def extent_of(points: Array, margin: float = 0) -> Vt.Vec3fArray:
    if len(points) == 0:
        return vectors(numpy.zeros((2, 3)))
    return vectors(numpy.array([points.min(axis=0) - margin, points.max(axis=0) + margin]))


class GeometryWriter:
    def __init__(self, source: Incoming, materials: list[UsdShade.Material]) -> None:
        self._source = source
        self._materials = materials

    def write(self, node: Json, prim: Usd.Prim) -> None:
        samples = node["samples"]
        times = [own["frame"] for own in samples] if len(samples) > 1 else [DEFAULT]
        if node["form"] == "particles":
            self._write_particles(samples, times, UsdGeom.Points(prim))
        elif node["form"] == "strands":
            self._write_strands(samples, times, UsdGeom.BasisCurves(prim))
        elif node["form"] == "instances":
            self._write_instances(node, times, UsdGeom.PointInstancer(prim))
        else:
            self._write_mesh(node, samples, times, UsdGeom.Mesh(prim))

    def _write_particles(self, samples: list[Json], times: list[float], cloud: UsdGeom.Points) -> None:
        array = self._source.array
        has_tails = any(own["tails"] for own in samples)
        for sample, time in zip(samples, times):
            points, radii = array(sample, "points", "f4", 3), array(sample, "radii")
            cloud.CreatePointsAttr().Set(vectors(points), time)
            cloud.CreateWidthsAttr().Set(floats(2 * radii), time)
            cloud.CreateExtentAttr().Set(extent_of(points, radii.max(initial=0)), time)
            cloud.CreateDisplayColorPrimvar("vertex").Set(vectors(array(sample, "colours")), time)
            cloud.CreateDisplayOpacityPrimvar("vertex").Set(floats(array(sample, "opacities")), time)
            if has_tails:
                tails = UsdGeom.PrimvarsAPI(cloud).CreatePrimvar("streak", Types.Vector3fArray, "vertex")
                tails.Set(vectors(array(sample, "tails")), time)
        if glow := max(own["glow"] for own in samples):
            keep_own(cloud.GetPrim(), {"glow": glow})

    def _write_strands(self, samples: list[Json], times: list[float], curves: UsdGeom.BasisCurves) -> None:
        array = self._source.array
        curves.CreateTypeAttr(UsdGeom.Tokens.linear)
        for sample, time in zip(samples, times):
            points, radii = array(sample, "points", "f4", 3), array(sample, "radii")
            count = len(points) // len(radii)
            curves.CreatePointsAttr().Set(vectors(points), time)
            curves.CreateCurveVertexCountsAttr().Set(integers(numpy.full(count, len(radii))), time)
            curves.CreateWidthsAttr().Set(floats(numpy.tile(2 * radii, count)), time)
            curves.CreateExtentAttr().Set(extent_of(points, radii.max()), time)
            curves.CreateDisplayColorPrimvar("constant").Set(vectors(array(sample, "colours")), time)

    def _write_instances(self, node: Json, times: list[float], instancer: UsdGeom.PointInstancer) -> None:
        stage = instancer.GetPrim().GetStage()
        prototypes = UsdGeom.Scope.Define(stage, instancer.GetPath().AppendChild("Prototypes"))
        prototype = UsdGeom.Mesh.Define(stage, prototypes.GetPath().AppendChild("Shape"))
        samples = node["samples"]
        is_still = all(own["mesh"] == samples[0]["mesh"] and "points" not in own for own in samples)
        self._write_mesh(node, samples, [DEFAULT] if is_still else times, prototype)
        instancer.CreatePrototypesRel().AddTarget(prototype.GetPath())
        for sample, time in zip(samples, times):
            reach = numpy.linalg.norm(numpy.abs(prototype.GetExtentAttr().Get(time)).max(axis=0))
            positions, turns, scales = split_matrices(self._source.array(sample, "placings", "f4", 4, 4))
            instancer.CreateProtoIndicesAttr().Set(integers(numpy.zeros(len(positions))), time)
            instancer.CreatePositionsAttr().Set(vectors(positions), time)
            instancer.CreateScalesAttr().Set(vectors(scales), time)
            # Older readers know only the halves.
            instancer.CreateOrientationsfAttr().Set(quaternions(turns), time)
            instancer.CreateOrientationsAttr().Set(Vt.QuathArray.FromNumpy(turns.astype("f2")), time)
            instancer.CreateExtentAttr().Set(extent_of(positions, reach * numpy.abs(scales).max(initial=0)), time)

    def _write_mesh(self, node: Json, samples: list[Json], times: list[float], mesh: UsdGeom.Mesh) -> None:
        array = self._source.array
        shapes = [self._source.scene["meshes"][own["mesh"]] for own in samples]
        keeps_faces = all(own is shapes[0] for own in shapes)
        subdivision = node.get("subdivision")
        mesh.CreateDoubleSidedAttr(True)
        mesh.CreateSubdivisionSchemeAttr("none")
        if subdivision:
            mesh.CreateSubdivisionSchemeAttr("loop" if subdivision["loop"] else "catmullClark")
            mesh.CreateInterpolateBoundaryAttr("edgeAndCorner" if subdivision["keepsCorners"] else "edgeOnly")
            mesh.GetPrim().SetCustomDataByKey("inbetweenLevels", True)
            keep_own(mesh.GetPrim(), subdivision["own"])
        face_times = [DEFAULT] if keeps_faces else times
        for shape, time in zip(shapes, face_times):
            self._write_faces(shape, time, mesh, bool(subdivision), shapes)
        for sample, shape, time in zip(samples, shapes, times):
            points = array(sample if "points" in sample else shape, "points", "f4", 3)
            mesh.CreatePointsAttr().Set(vectors(points), time)
            mesh.CreateExtentAttr().Set(extent_of(points), time)
            if not subdivision:
                normals = array(sample, "normals") if "points" in sample else array(shape["normals"] or {}, "values")
                UsdGeom.PrimvarsAPI(mesh).GetPrimvar("normals").Set(vectors(normals), time)
        self._bind(node["materials"], shapes, face_times, mesh)

    def _write_faces(self, shape: Json, time: float, mesh: UsdGeom.Mesh, is_cage: bool, every: list[Json]) -> None:
        """`every` is the mesh's shapes at all times. What any of them has must have a sample at each."""
        array = self._source.array
        primvars = UsdGeom.PrimvarsAPI(mesh)
        mesh.CreateFaceVertexCountsAttr().Set(integers(numpy.diff(array(shape, "faceStarts", "u4"))), time)
        mesh.CreateFaceVertexIndicesAttr().Set(integers(array(shape, "corners", "u4")), time)
        if not is_cage:
            normals = primvars.CreatePrimvar("normals", Types.Normal3fArray, "faceVarying")
            normals.SetIndices(integers(array(shape["normals"] or {}, "indices", "u4")), time)
        for key, name in (("uvs", "st"), ("secondUvs", "st1")):
            if any(own[key] for own in every):
                uvs = primvars.CreatePrimvar(name, Types.TexCoord2fArray, "faceVarying")
                flipped = (array(shape[key] or {}, "values", "f4", 2) * [1, -1] + [0, 1]).astype("f4")
                uvs.Set(Vt.Vec2fArray.FromNumpy(flipped), time)
                uvs.SetIndices(integers(array(shape[key] or {}, "indices", "u4")), time)
        if any(own["colours"] for own in every):
            mesh.CreateDisplayColorPrimvar("vertex").Set(vectors(array(shape, "colours")), time)
        if any(own["alphas"] for own in every):
            mesh.CreateDisplayOpacityPrimvar("vertex").Set(floats(array(shape, "alphas")), time)
        if is_cage and any(own["creases"] for own in every):
            creases = array(shape, "creases", CREASE)
            mesh.CreateCreaseIndicesAttr().Set(integers(numpy.stack([creases["low"], creases["high"]], axis=1)), time)
            mesh.CreateCreaseLengthsAttr().Set(integers(numpy.full(len(creases), 2)), time)
            mesh.CreateCreaseSharpnessesAttr().Set(floats(creases["sharpness"]), time)

    def _bind(self, places: list[int | None], shapes: list[Json], times: list[float], mesh: UsdGeom.Mesh) -> None:
        slots = [self._source.array(shape, "slots", "u2") for shape, _ in zip(shapes, times)]
        used = sorted({int(slot) for own in slots for slot in numpy.unique(own)}) or [0]
        for slot in used:
            place = places[slot] if slot < len(places) else None
            if place is None:
                continue
            material = self._materials[place]
            holder = mesh.GetPrim()
            if len(used) > 1:
                name = f"{material.GetPrim().GetName()}_{slot}"
                subset = UsdGeom.Subset.CreateGeomSubset(mesh, name, "face", [], "materialBind", "nonOverlapping")
                subset.GetIndicesAttr().Clear()
                for own, time in zip(slots, times):
                    subset.GetIndicesAttr().Set(integers(numpy.flatnonzero(own == slot)), time)
                holder = subset.GetPrim()
            UsdShade.MaterialBindingAPI.Apply(holder).Bind(material)

"""The stage, and its hierarchy."""

import collections
import os

import numpy
from pxr import Gf, Kind, Sdf, Usd, UsdGeom, UsdUtils

from authoring import Names, aligned, animate, matrix, split_matrices, vector
from exchange import Incoming, Json, report
from write_geometry import GeometryWriter
from write_looks import write_camera, write_light, write_material, write_world
from write_skeletons import SkeletonWriter

LIGHTS = {"point": "SphereLight", "spot": "SphereLight", "sun": "DistantLight", "area": "RectLight"}
FORMS = {"mesh": "Mesh", "instances": "PointInstancer", "particles": "Points", "strands": "BasisCurves"}


def write_placing(source: Incoming, node: Json, prim: Usd.Prim) -> None:
    """As a translation, a rotation and a scale, which blend rightly between frames; or with shear, as a matrix."""
    frames, numbers = source.samples(node["matrix"])
    matrices = numbers.reshape(-1, 4, 4)
    xform = UsdGeom.Xformable(prim)
    sizes = numpy.linalg.norm(matrices[:, :3, :3], axis=2, keepdims=True)
    axes = matrices[:, :3, :3] / numpy.maximum(sizes, 1e-30)
    if numpy.abs(axes @ axes.swapaxes(1, 2) - numpy.eye(3)).max() > 1e-5:
        animate(xform.AddTransformOp().GetAttr(), frames, matrices, matrix)
    else:
        translations, turns, scales = split_matrices(matrices)
        scales = scales[:1] if numpy.allclose(scales, scales[0], rtol=2e-6, atol=0) else scales
        animate(xform.AddTranslateOp().GetAttr(), frames, translations, lambda own: Gf.Vec3d(*own))
        animate(xform.AddOrientOp().GetAttr(), frames, aligned(turns), lambda own: Gf.Quatf(own[3], *own[:3]))
        animate(xform.AddScaleOp().GetAttr(), frames, scales, vector)
    frames, visible = source.samples(node["visible"])
    if not visible.all():
        animate(xform.CreateVisibilityAttr(), frames, visible, lambda own: "inherited" if own[0] else "invisible")


class StageWriter:
    def __init__(self, source: Incoming, stage: Usd.Stage) -> None:
        self._source = source
        self._stage = stage
        self._names = Names()
        scene = source.scene
        UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
        UsdGeom.SetStageMetersPerUnit(stage, 1)
        stage.SetTimeCodesPerSecond(scene["fps"])
        stage.SetFramesPerSecond(scene["fps"])
        stage.SetStartTimeCode(scene["first"])
        stage.SetEndTimeCode(scene["last"])
        own_data = {"creator": "Inbetween", "clip": scene["clip"], "size": Gf.Vec2i(*scene["size"])}
        stage.GetRootLayer().customLayerData = own_data

        self._nodes: list[Json] = scene["nodes"]
        has_rig = any("skeleton" in node or "shapes" in node for node in self._nodes)
        root = self._names.define(stage, Sdf.Path.absoluteRootPath, scene["name"], "SkelRoot" if has_rig else "Xform")
        stage.SetDefaultPrim(root)
        Usd.ModelAPI(root).SetKind(Kind.Tokens.component)
        self._root = root.GetPath()
        materials = []
        if scene.get("materials"):
            scope = self._names.define(stage, self._root, "Materials", "Scope").GetPath()
            for own in scene["materials"]:
                materials.append(write_material(source, own, self._names.define(stage, scope, own["name"], "Material")))
        self._geometry = GeometryWriter(source, materials)
        self._skeletons = SkeletonWriter(source, self._names)
        self._parents = {node["parent"] for node in self._nodes}
        self._uses = collections.Counter(map(self._sharing_key, self._nodes))
        self._prototypes: dict[object, Sdf.Path] = {}

    @staticmethod
    def _sharing_key(node: Json) -> object:
        """Equal for nodes that can be instances of one prim, and None for others."""
        if node.get("form") != "mesh" or len(node["samples"]) > 1 or "skin" in node or "shapes" in node:
            return None
        return node["samples"][0]["mesh"], tuple(node["materials"]), str(node.get("subdivision"))

    def _instance(self, prim: Usd.Prim, node: Json, key: object) -> None:
        if key not in self._prototypes:
            library = self._stage.CreateClassPrim(self._root.AppendChild("_prototypes"))
            prototype = self._names.define(self._stage, library.GetPath(), node["name"], "Xform")
            self._geometry.write(node, self._stage.DefinePrim(prototype.GetPath().AppendChild("Shape"), "Mesh"))
            self._prototypes[key] = prototype.GetPath()
        prim.GetReferences().AddInternalReference(self._prototypes[key])
        prim.SetInstanceable(True)

    def _add(self, index: int, node: Json, parent: Sdf.Path) -> Usd.Prim:
        kind = FORMS.get(node.get("form", ""), "Skeleton" if self._skeletons.is_skeleton(index) else "Xform")
        kind = "Camera" if "camera" in node else LIGHTS[node["light"]["type"]] if "light" in node else kind
        key = self._sharing_key(node)
        is_shared = key is not None and self._uses[key] > 1 and index not in self._parents
        # Nothing may lie under a prim that is drawn, so one with children is an Xform that holds it too.
        is_held = kind not in ("Xform", "Skeleton") and index in self._parents
        prim = self._names.define(self._stage, parent, node["name"], "Xform" if is_held or is_shared else kind)
        if "matrix" in node and kind != "Skeleton":
            write_placing(self._source, node, prim)
        own = self._names.define(self._stage, prim.GetPath(), "Shape", kind) if is_held else prim
        if is_shared:
            self._instance(prim, node, key)
        elif "form" in node:
            self._geometry.write(node, own)
            self._skeletons.note_mesh(node, own)
        elif "camera" in node:
            write_camera(self._source, node["camera"], own)
        elif "light" in node:
            write_light(self._source, node["light"], own)
        return prim

    def write(self) -> None:
        self._names.take(self._root, "_prototypes")
        prims: dict[int, Usd.Prim] = {}
        for index, node in enumerate(self._nodes):
            report(index, len(self._nodes))
            if "skeleton" not in node:
                parent = self._root if node["parent"] is None else prims[node["parent"]].GetPath()
                prims[index] = self._add(index, node, parent)
        self._skeletons.write(prims)
        if world := self._source.scene["world"]:
            write_world(world, self._names.define(self._stage, self._root, "World", "DomeLight"))


def write_stage(file: str) -> None:
    stem, extension = os.path.splitext(file)
    layer = stem + ".usdc" if extension == ".usdz" else file
    stage = Usd.Stage.CreateNew(layer)
    StageWriter(Incoming(), stage).write()
    stage.Save()
    if layer != file and not UsdUtils.CreateNewUsdzPackage(layer, file):
        raise OSError("The package could not be made.")

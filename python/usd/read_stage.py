"""The composed stage, with its instances, as a list of nodes."""

import numpy
from pxr import Gf, Usd, UsdGeom, UsdLux, UsdSkel, UsdUtils

from exchange import Array, Json, report
from read_geometry import GeometryReader
from read_looks import MaterialReader, read_camera, read_light, read_world
from read_skeletons import SkeletonReader
from reading import Reading, frame_rate, name_of

# Rows are axes, as in USD's matrices.
FROM_Z_UP = numpy.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], float)
UNSEEN = ("Material", "Shader", "NodeGraph", "GeomSubset", "SkelAnimation", "BlendShape")
LAMPS = ("SphereLight", "DistantLight", "RectLight", "DiskLight", "CylinderLight")
CONTENT = ("form", "primitive", "camera", "light")


class StageReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._nodes: list[Json] = reading.out.scene["nodes"]
        self._up = FROM_Z_UP if UsdGeom.GetStageUpAxis(reading.stage) == UsdGeom.Tokens.z else numpy.eye(4)
        self._geometry = GeometryReader(reading, MaterialReader(reading))
        self._skeletons = SkeletonReader(reading)
        self._count = sum(1 for _ in reading.stage.Traverse(Usd.TraverseInstanceProxies()))

    def read(self) -> None:
        stage = self._reading.stage
        for prim in stage.GetPseudoRoot().GetChildren():
            is_moved = prim.IsA(UsdGeom.Xformable) and UsdGeom.Xformable(prim).GetOrderedXformOps()
            # The root of our own files is only the one that USD asks for.
            if self._reading.is_ours and prim == stage.GetDefaultPrim() and not is_moved:
                self._visit_children(prim, None)
            else:
                self._visit(prim, None)
        self._skeletons.bind_meshes()

    def _visit_children(self, prim: Usd.Prim, parent: int | None) -> None:
        for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies()):
            self._visit(child, parent)

    def _placing(self, prim: Usd.Prim, is_top: bool) -> tuple[list[float], Array]:
        xform = UsdGeom.Xformable(prim)
        operations = xform.GetOrderedXformOps() if xform else []
        varying = [own for own in operations if own.MightBeTimeVarying() or own.GetAttr().HasSpline()]
        is_linear = len(varying) == 1 and varying[0].GetOpType() == UsdGeom.XformOp.TypeTranslate
        times = self._reading.times_of([own.GetAttr() for own in varying], every_frame=not is_linear)
        locals_ = [xform.GetLocalTransformation(operations, time) if operations else Gf.Matrix4d(1) for time in times]
        return times, self._reading.in_metres(locals_) @ (self._up if is_top else numpy.eye(4))

    def _visit(self, prim: Usd.Prim, parent: int | None) -> None:
        reading, kind = self._reading, prim.GetTypeName()
        imageable = UsdGeom.Imageable(prim)
        if kind in UNSEEN or (imageable and imageable.GetPurposeAttr().Get() in ("guide", "proxy")):
            return
        report(len(self._nodes), self._count)
        if UsdGeom.Xformable(prim) and UsdGeom.Xformable(prim).GetResetXformStack():
            parent = None
        times, matrices = self._placing(prim, parent is None)
        node: Json = {"name": name_of(prim), "parent": parent, "matrix": reading.out.sampled(times, matrices)}
        is_plain = bool((matrices == numpy.eye(4)).all())
        if imageable and imageable.GetVisibilityAttr().HasAuthoredValue():
            times = reading.times_of([imageable.GetVisibilityAttr()])
            visible = [imageable.GetVisibilityAttr().Get(time) != UsdGeom.Tokens.invisible for time in times]
            node["visible"] = reading.out.sampled(times, visible)
            is_plain = is_plain and all(visible)
        index = len(self._nodes)
        self._nodes.append(node)
        self._read_content(prim, node, index)
        if not prim.IsA(UsdGeom.PointInstancer):  # Its prototypes show only as its instances.
            self._visit_children(prim, index)
        if len(self._nodes) > index + 1:
            return
        if not any(key in node for key in CONTENT):
            if kind != "Xform":
                self._nodes.pop()
        elif is_plain and parent is not None and kind != "Xform" and self._is_holder(parent, prim):
            holder = self._nodes[parent]
            holder.update({key: value for key, value in self._nodes.pop().items() if key not in holder})
            self._skeletons.move_mesh(node, holder)

    def _is_holder(self, parent: int, prim: Usd.Prim) -> bool:
        """Many programs write an object as an Xform and a shape in that."""
        above = prim.GetParent()
        is_alone = not self._reading.is_ours and len(above.GetFilteredChildren(Usd.TraverseInstanceProxies())) == 1
        is_free = above.GetTypeName() == "Xform" and not any(key in self._nodes[parent] for key in CONTENT)
        return bool(is_free and (is_alone or prim.GetName() in ("Shape", above.GetName(), above.GetName() + "Shape")))

    def _read_content(self, prim: Usd.Prim, node: Json, index: int) -> None:
        reading, kind = self._reading, prim.GetTypeName()
        if prim.IsA(UsdGeom.Camera):
            node["camera"] = read_camera(reading, UsdGeom.Camera(prim))
        elif kind in LAMPS:
            node["light"] = read_light(reading, prim)
        elif prim.IsA(UsdLux.DomeLight) or prim.IsA(UsdLux.DomeLight_1):
            read_world(reading, prim, self._up)
        elif prim.IsA(UsdSkel.Skeleton):
            self._skeletons.add_joints(UsdSkel.Skeleton(prim), index)
        elif self._geometry.read(prim, node, index):
            self._skeletons.note_mesh(prim, node)
        elif prim.IsA(UsdGeom.Boundable) and not prim.IsA(UsdSkel.Root):
            reading.out.note("type", kind)


def read_stage(file: str) -> None:
    quiet = UsdUtils.CoalescingDiagnosticDelegate()
    reading = Reading(Usd.Stage.Open(file))
    stage, scene = reading.stage, reading.out.scene
    for error in stage.GetCompositionErrors():
        reading.out.note("composition", " ".join(str(error).split()))
    scene.update(fps=stage.GetTimeCodesPerSecond(), rate=frame_rate(stage))
    if stage.HasAuthoredTimeCodeRange() and stage.GetStartTimeCode() <= stage.GetEndTimeCode():
        scene.update(first=stage.GetStartTimeCode(), last=stage.GetEndTimeCode())
    StageReader(reading).read()
    if isinstance(size := stage.GetRootLayer().customLayerData.get("size"), Gf.Vec2i):
        scene["size"] = list(size)
    if isinstance(clip := stage.GetRootLayer().customLayerData.get("clip"), str):
        scene["clip"] = clip
    reading.out.finish()
    quiet.TakeUncoalescedDiagnostics()

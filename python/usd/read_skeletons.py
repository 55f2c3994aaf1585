"""UsdSkel: skeletons, skins and blend shapes."""

import numpy
from pxr import Usd, UsdSkel

from exchange import INFLUENCE, Array, Json
from reading import Reading, array_at, name_of


class SkeletonReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._out = reading.out
        self._cache = UsdSkel.Cache()
        self._first_joints: dict[object, int] = {}
        self._meshes: list[tuple[Usd.Prim, Json]] = []
        for prim in reading.stage.Traverse(Usd.TraverseInstanceProxies()):
            if prim.IsA(UsdSkel.Root):
                self._cache.Populate(UsdSkel.Root(prim), Usd.TraverseInstanceProxies())

    def note_mesh(self, prim: Usd.Prim, node: Json) -> None:
        if node.get("form") == "mesh" and self._cache.GetSkinningQuery(prim):
            self._meshes.append((prim, node))

    def move_mesh(self, node: Json, holder: Json) -> None:
        if self._meshes and self._meshes[-1][1] is node:
            self._meshes[-1] = self._meshes[-1][0], holder

    def add_joints(self, skeleton: UsdSkel.Skeleton, parent: int) -> None:
        query = self._cache.GetSkelQuery(skeleton)
        paths = list(query.GetJointOrder()) if query else []
        animation = query.GetAnimQuery() if paths else None
        times = list(animation.GetJointTransformTimeSamples()) if animation else []
        times = times or [self._reading.start]
        poses = [query.ComputeJointLocalTransforms(time) for time in times] if paths else []
        if not poses or any(own is None for own in poses):
            return
        matrices = self._reading.in_metres(poses)
        names = list(skeleton.GetJointNamesAttr().Get() or [])
        nodes = self._out.scene["nodes"]
        first = self._first_joints[skeleton.GetPath()] = len(nodes)
        for joint, above in enumerate(query.GetTopology().GetParentIndices()):
            nodes.append({
                "name": names[joint] if len(names) == len(paths) else paths[joint].rpartition("/")[2],
                "parent": first + above if above >= 0 else parent,
                "joint": True,
                "matrix": self._out.sampled(times, matrices[:, joint]),
            })

    def bind_meshes(self) -> None:
        """Once every skeleton is known."""
        for prim, node in self._meshes:
            skinning = self._cache.GetSkinningQuery(prim)
            skeleton = UsdSkel.BindingAPI(prim).GetInheritedSkeleton()
            count = len(array_at(prim.GetAttribute("points"), self._reading.start, "f4", 3))
            try:
                if skeleton and skinning.HasJointInfluences() and skeleton.GetPath() in self._first_joints:
                    node["skin"] = self._skin(skinning, skeleton, count)
                if skeleton and skinning.HasBlendShapes():
                    node.update(self._shapes(UsdSkel.BindingAPI(prim), skeleton, count))
            except (IndexError, TypeError, ValueError):
                self._out.note("damaged", name_of(prim) + ": UsdSkel")

    def _skin(self, skinning: UsdSkel.SkinningQuery, skeleton: UsdSkel.Skeleton, count: int) -> Json:
        start = self._reading.start
        paths = list(skeleton.GetJointsAttr().Get())
        used = [paths.index(own) for own in skinning.GetJointOrder() or paths]
        joints, weights = skinning.ComputeVaryingJointInfluences(count, start)
        influences = numpy.zeros(len(joints), INFLUENCE)
        influences["joint"], influences["weight"] = joints, weights
        if influences["joint"].max() >= len(used):
            raise IndexError
        binds = numpy.array(skeleton.GetBindTransformsAttr().Get(), float)[used]
        inverse_binds = numpy.array(skinning.GetGeomBindTransform(start)) @ numpy.linalg.inv(binds)
        return {
            "joints": [self._first_joints[skeleton.GetPath()] + own for own in used],
            "influences": self._out.put(influences, INFLUENCE),
            "inverseBinds": self._out.put(self._reading.in_metres(inverse_binds)),
            "dualQuaternion": skinning.GetSkinningMethod() == UsdSkel.Tokens.dualQuaternion,
        }

    def _shapes(self, binding: UsdSkel.BindingAPI, skeleton: UsdSkel.Skeleton, count: int) -> Json:
        shapes = []
        for path in binding.GetBlendShapeTargetsRel().GetTargets():
            target = UsdSkel.BlendShape(self._reading.stage.GetPrimAtPath(path))
            moved = numpy.array(target.GetPointIndicesAttr().Get() or range(count))

            def dense(offsets: Array) -> list[int] | None:
                whole = numpy.zeros((count, 3))
                whole[moved] = offsets
                return self._out.put(whole * self._reading.metres)

            betweens = sorted(target.GetInbetweens(), key=lambda own: float(own.GetWeight()))
            shapes.append({
                "name": name_of(target.GetPrim()),
                "offsets": dense(target.GetOffsetsAttr().Get()),
                "inBetweens": [{"weight": own.GetWeight(), "offsets": dense(own.GetOffsets())}
                               for own in betweens if own.GetWeight() not in (0, 1)],
            })
        source = UsdSkel.BindingAPI(skeleton).GetInheritedAnimationSource()
        animation = UsdSkel.Animation(source) if source else None
        if not animation or not shapes:
            return {"shapes": shapes}
        times = self._reading.times_of([animation.GetBlendShapeWeightsAttr()])
        channels = list(animation.GetBlendShapesAttr().Get() or [])
        places = [channels.index(own) if own in channels else -1 for own in binding.GetBlendShapesAttr().Get()]
        # A shape that the animation lacks takes the zero at the end.
        weights = [numpy.append(array_at(animation.GetBlendShapeWeightsAttr(), time), 0)[places] for time in times]
        return {"shapes": shapes, "weights": self._out.sampled(times, weights)}

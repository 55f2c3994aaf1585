"""UsdSkel: skeletons, skins and blend shapes."""

import collections

import numpy
from pxr import Usd, UsdSkel, Vt

from authoring import Names, aligned, animate, floats, integers, matrix, quaternions, vectors
from exchange import INFLUENCE, Array, Incoming, Json


def halves(rows: Array) -> Vt.Vec3hArray:
    return Vt.Vec3hArray.FromNumpy(numpy.ascontiguousarray(rows, "f2"))


class SkeletonWriter:
    def __init__(self, source: Incoming, names: Names) -> None:
        self._source = source
        self._names = names
        self._nodes: list[Json] = source.scene["nodes"]
        self._joints: dict[int, list[int]] = collections.defaultdict(list)
        for index, node in enumerate(self._nodes):
            if "skeleton" in node:
                self._joints[node["skeleton"]].append(index)
        self._meshes: list[tuple[Json, Usd.Prim]] = []

    def is_skeleton(self, node: int) -> bool:
        return node in self._joints

    def note_mesh(self, node: Json, prim: Usd.Prim) -> None:
        if "skin" in node or "shapes" in node:
            self._meshes.append((node, prim))

    def write(self, prims: dict[int, Usd.Prim]) -> None:
        for index, joints in self._joints.items():
            meshes = [own for own in self._meshes if "skin" in own[0] and own[0]["skin"]["joints"][0] in joints]
            self._write_skeleton(UsdSkel.Skeleton(prims[index]), joints, meshes)
        for node, prim in self._meshes:
            if "skin" not in node:  # Only a skeleton's animation can hold the weights of blend shapes.
                own = self._names.define(prim.GetStage(), prim.GetPath().GetParentPath(), "Shapes", "Skeleton")
                self._write_skeleton(UsdSkel.Skeleton(own), [], [(node, prim)])

    def _write_skeleton(self, skeleton: UsdSkel.Skeleton, joints: list[int],
                        meshes: list[tuple[Json, Usd.Prim]]) -> None:
        animation = UsdSkel.Animation.Define(skeleton.GetPrim().GetStage(), skeleton.GetPath().AppendChild("Animation"))
        UsdSkel.BindingAPI.Apply(skeleton.GetPrim()).CreateAnimationSourceRel().AddTarget(animation.GetPath())
        if joints:
            self._write_joints(skeleton, animation, joints)
        shape_names: list[str] = []
        weights = []
        for node, prim in meshes:
            binding = UsdSkel.BindingAPI.Apply(prim)
            binding.CreateSkeletonRel().AddTarget(skeleton.GetPath())
            if "skin" in node:
                self._write_skin(node["skin"], joints, binding)
            if "shapes" in node:
                shape_names += self._write_shapes(node["shapes"], binding, skeleton)
                weights.append(self._source.samples(node["weights"]))
        if weights:
            frames, values = self._side_by_side(weights)
            animation.CreateBlendShapesAttr(shape_names)
            animate(animation.CreateBlendShapeWeightsAttr(), frames, values, floats)

    @staticmethod
    def _side_by_side(sampled: list[tuple[Array, Array]]) -> tuple[Array, Array]:
        frames = max((own[0] for own in sampled), key=len)
        return frames, numpy.hstack([numpy.broadcast_to(own, (len(frames), own.shape[1])) for _, own in sampled])

    def _write_joints(self, skeleton: UsdSkel.Skeleton, animation: UsdSkel.Animation, joints: list[int]) -> None:
        paths: dict[int, str] = {}
        for joint in joints:
            node = self._nodes[joint]
            above = paths[node["parent"]] + "/" if node["parent"] in paths else ""
            paths[joint] = above + self._names.take((skeleton.GetPath(), above), node["name"])
        skeleton.CreateJointsAttr(list(paths.values()))
        skeleton.CreateJointNamesAttr([self._nodes[joint]["name"] for joint in joints])
        animation.CreateJointsAttr(list(paths.values()))

        frames, poses = self._side_by_side([self._source.samples(self._nodes[joint]["pose"]) for joint in joints])
        poses = poses.reshape(len(frames), len(joints), 10)
        animate(animation.CreateTranslationsAttr(), frames, poses[:, :, :3], vectors)
        animate(animation.CreateRotationsAttr(), frames, aligned(poses[:, :, 3:7]), quaternions)
        animate(animation.CreateScalesAttr(), frames, poses[:, :, 7:], halves)
        rests = UsdSkel.MakeTransforms(vectors(poses[0, :, :3]), quaternions(poses[0, :, 3:7]), halves(poses[0, :, 7:]))
        skeleton.CreateRestTransformsAttr(rests)

        # A joint that moves no points was bound nowhere, so it stays as it is from its parent.
        binds = {self._nodes[joints[0]]["skeleton"]: skeleton.ComputeLocalToWorldTransform(frames[0])}
        for joint, rest in zip(joints, rests):
            node = self._nodes[joint]
            binds[joint] = matrix(self._source.array(node, "bind")) if "bind" in node else rest * binds[node["parent"]]
        skeleton.CreateBindTransformsAttr([binds[joint] for joint in joints])

    def _write_skin(self, skin: Json, joints: list[int], binding: UsdSkel.BindingAPI) -> None:
        starts = self._source.array(skin, "starts", "u4").astype(int)
        influences = self._source.array(skin, "influences", INFLUENCE)
        counts = numpy.diff(starts)
        is_used = numpy.arange(counts.max()) < counts[:, None]  # Every point has as many places as the fullest.
        indices, weights = numpy.zeros(is_used.shape, int), numpy.zeros(is_used.shape)
        indices[is_used] = numpy.array([joints.index(own) for own in skin["joints"]])[influences["joint"]]
        weights[is_used] = influences["weight"]
        binding.CreateJointIndicesPrimvar(False, int(counts.max())).Set(integers(indices))
        binding.CreateJointWeightsPrimvar(False, int(counts.max())).Set(floats(weights))
        binding.CreateGeomBindTransformAttr(matrix(self._source.array(skin, "bind")))
        if skin["dualQuaternion"]:
            binding.CreateSkinningMethodAttr(UsdSkel.Tokens.dualQuaternion)

    def _write_shapes(self, shapes: list[Json], binding: UsdSkel.BindingAPI, skeleton: UsdSkel.Skeleton) -> list[str]:
        mesh = binding.GetPrim()
        for shape in shapes:
            prim = self._names.define(mesh.GetStage(), mesh.GetPath(), shape["name"], "BlendShape")
            target = UsdSkel.BlendShape(prim)
            target.CreateOffsetsAttr(vectors(self._source.array(shape, "offsets")))
            for place, between in enumerate(shape["inBetweens"]):
                own = target.CreateInbetween(f"between{place}")
                own.SetWeight(between["weight"])
                own.SetOffsets(vectors(self._source.array(between, "offsets")))
            binding.CreateBlendShapeTargetsRel().AddTarget(target.GetPath())
        channels = [self._names.take((skeleton.GetPath(), "shapes"), shape["name"]) for shape in shapes]
        binding.CreateBlendShapesAttr(channels)
        return channels

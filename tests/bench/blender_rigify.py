"""Prints Blender's median time to evaluate frames 1 to 48 of a figure under a Rigify rig, with normals.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_rigify.py -- FIGURE.ply

The rig is Rigify's human, with fingers and without its face. Its twin is in rig_bench.cpp.
"""

import json
import math
import statistics
import sys
import time

import addon_utils
import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
addon_utils.enable("rigify", default_set=True)
bpy.ops.import_mesh.ply(filepath=sys.argv[-1])
figure = bpy.context.object
figure.rotation_euler.x = math.pi / 2
bpy.ops.object.transform_apply()

bpy.ops.object.armature_human_metarig_add()
metarig = bpy.context.object
metarig.scale *= figure.dimensions.z / metarig.dimensions.z
bpy.ops.object.transform_apply()
bpy.ops.object.mode_set(mode="EDIT")
face = metarig.data.edit_bones["face"]
for bone in [*face.children_recursive, face]:
    metarig.data.edit_bones.remove(bone)
bpy.ops.object.mode_set(mode="OBJECT")
bpy.ops.pose.rigify_generate()
rig = bpy.context.object
bpy.data.objects.remove(metarig)
figure.select_set(True)
bpy.ops.object.parent_set(type="ARMATURE_AUTO")
assert all(point.groups for point in figure.data.vertices)

for number, name in enumerate(("torso", "chest", "foot_ik.L", "foot_ik.R", "hand_ik.L", "hand_ik.R")):
    for frame in 1, 24, 48:
        rig.pose.bones[name].location = 0, math.sin(number + frame) / 10, 0
        rig.pose.bones[name].keyframe_insert("location", frame=frame)


def milliseconds_for(frame):
    began = time.perf_counter()
    bpy.context.scene.frame_set(frame)
    assert figure.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertex_normals[0]
    return 1000 * (time.perf_counter() - began)


print(json.dumps({"median_ms": statistics.median(map(milliseconds_for, range(1, 49)))}))

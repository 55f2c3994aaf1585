"""Prints Blender's time for 100 frames of a 2 m cloth of 64×64 points that falls on a ball, at its defaults.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_cloth.py
"""

import json
import time

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_uv_sphere_add(radius=0.5, segments=32, ring_count=16)
bpy.ops.object.modifier_add(type="COLLISION")
bpy.ops.mesh.primitive_grid_add(x_subdivisions=63, y_subdivisions=63, size=2, location=(0, 0, 1))
bpy.ops.object.modifier_add(type="CLOTH")
cloth = bpy.context.object
assert len(cloth.data.vertices) == 64 * 64
assert not cloth.modifiers[0].collision_settings.use_self_collision

began = time.perf_counter()
for frame in range(1, 101):
    bpy.context.scene.frame_set(frame)
seconds = time.perf_counter() - began

draped = cloth.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
assert min(vertex.co.z for vertex in draped.vertices) < -1
print(json.dumps({"seconds": seconds}))

"""Times 60 frames of smoke on 64 cells each way, as dynamics_bench.cpp has it."""
import json
import tempfile
import time

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_uv_sphere_add(radius=0.2, location=(0, 0, 0.2))
source = bpy.context.object.modifiers.new("Source", "FLUID")
source.fluid_type = "FLOW"
source.flow_settings.flow_type = "SMOKE"
source.flow_settings.flow_behavior = "INFLOW"
bpy.ops.mesh.primitive_cube_add(size=2, location=(0, 0, 1))
box = bpy.context.object.modifiers.new("Box", "FLUID")
box.fluid_type = "DOMAIN"
with tempfile.TemporaryDirectory() as folder:
    settings = box.domain_settings
    settings.resolution_max = 64
    settings.cache_directory = folder
    settings.cache_type = "REPLAY"
    # One step for each frame, as we take.
    settings.use_adaptive_timesteps = False
    settings.timesteps_max = 1
    bpy.context.scene.frame_set(1)
    start = time.perf_counter()
    for frame in range(2, 62):
        bpy.context.scene.frame_set(frame)
    seconds = time.perf_counter() - start
    shown = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get())
    assert max(shown.modifiers["Box"].domain_settings.density_grid[:]) > 0
    print(json.dumps({"seconds": seconds}))

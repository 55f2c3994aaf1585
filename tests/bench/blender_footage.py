"""Renders 100 frames from a known hand-held camera, with motion blur and a box that crosses the view.

Its arguments are a folder, which gets the pictures, and a move: walk, forward, pan, zoom or slide. It prints the true
camera, with Y up and a focal length for a film that is 24 mm high.
"""
import json
import math
import random
import sys

import bpy
from mathutils import Vector, noise

folder, move = sys.argv[sys.argv.index("--") + 1:][:2]
FRAMES = 100
random.seed(3)
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def paint(scale):
    """Gives the active object glowing blotches, which need no light and few samples."""
    material = bpy.data.materials.new("Blotches")
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    place, blotches, ramp, glow = (nodes.new("ShaderNode" + kind) for kind in
                                   ("TexCoord", "TexNoise", "ValToRGB", "Emission"))
    blotches.inputs["Scale"].default_value = scale
    blotches.inputs["Detail"].default_value = 3
    for stop, position, level in zip(ramp.color_ramp.elements, (0.4, 0.6), (0.12, 0.6)):
        stop.position = position
        stop.color = [level * random.uniform(0.5, 1) for _ in range(3)] + [1]
    link(place.outputs["Object"], blotches.inputs["Vector"])
    link(blotches.outputs["Fac"], ramp.inputs["Fac"])
    link(ramp.outputs["Color"], glow.inputs["Color"])
    link(glow.outputs[0], nodes["Material Output"].inputs["Surface"])
    bpy.context.object.data.materials.append(material)


bpy.ops.mesh.primitive_plane_add(size=60)
paint(4)
for index in range(14):
    size = random.uniform(0.6, 2.5)
    bpy.ops.mesh.primitive_cube_add(size=size, location=(random.uniform(-9, 9), random.uniform(2, 12), size / 2),
                                    rotation=(0, 0, random.uniform(0, 1.5)))
    paint(random.uniform(3, 6))
bpy.ops.mesh.primitive_cube_add(size=1.1)
paint(7)
for frame, x in ((1, -2.5), (FRAMES, 2.5)):
    bpy.context.object.location = (x, 0.3 * x - 0.5, 0.55)
    bpy.context.object.rotation_euler = (0, 0, x / 4)
    bpy.context.object.keyframe_insert("location", frame=frame)
    bpy.context.object.keyframe_insert("rotation_euler", frame=frame)
scene.world = bpy.data.worlds.new("Sky")
scene.world.color = (0.5, 0.6, 0.8)

bpy.ops.object.camera_add()
camera = scene.camera = bpy.context.object
camera.data.sensor_fit = "VERTICAL"
camera.data.sensor_height = 24
truth = {"positions": [], "focalLengths": []}
for frame in range(FRAMES + 2):
    share = (frame - 1) / (FRAMES - 1)
    place, aim = {
        "walk": ((4 * share - 2, -6 + 1.2 * share * share, 1.6), (0, 2, 0.3)),
        "forward": ((0.4 * share, 3 * share - 8, 1.6), (1.5 * share, 4, 0)),
        "slide": ((3 * share, -6, 1.6), (3 * share, 2, 0.3)),
    }.get(move, ((0, -6, 1.6), (10 * share - 5, 2, 0.3 + math.sin(3 * share))))
    shake = 1 if move in ("walk", "forward") else 0
    camera.location = Vector(place) + 0.05 * shake * noise.noise_vector((frame / 14, 0.3, 0.7))
    turn = (Vector(aim) - camera.location).to_track_quat("-Z", "Y").to_euler()
    camera.rotation_euler = Vector(turn) + 0.015 * shake * noise.noise_vector((frame / 8, 5.3, 1.7))
    camera.data.lens = 31 + (12 * share if move == "zoom" else 0)
    camera.keyframe_insert("location", frame=frame)
    camera.keyframe_insert("rotation_euler", frame=frame)
    camera.data.keyframe_insert("lens", frame=frame)
    if 1 <= frame <= FRAMES:
        truth["positions"].append([camera.location.x, camera.location.z, -camera.location.y])
        truth["focalLengths"].append(camera.data.lens)

scene.render.engine = "CYCLES"
scene.cycles.samples = 4
scene.cycles.max_bounces = 0
scene.cycles.use_denoising = False
scene.render.use_motion_blur = True
scene.render.use_persistent_data = True
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x, scene.render.resolution_y = map(int, (sys.argv[sys.argv.index("--") + 3:] or [1280, 720]))
scene.frame_end = FRAMES
scene.render.filepath = folder + "/####"
bpy.ops.render.render(animation=True)
print(json.dumps(truth))

"""Prints Blender's median time to evaluate frames 1 to 48 of a benchmark scene, with normals and without drawing.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_frames.py -- SCENE

A GLB is imported. For a project, its twin in tests/workloads/workloads.cpp is built here.
"""

import json
import pathlib
import statistics
import sys
import time

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer needs it.
SCENE = pathlib.Path(sys.argv[-1])
KEYED_FRAMES = 1, 24, 48


def linked(data):
    made = bpy.data.objects.new("Object", data)
    bpy.context.collection.objects.link(made)
    return made


def add_latticed_torus(rings, sides, level):
    grid = bpy.data.lattices.new("Lattice")
    grid.points_u = grid.points_v = grid.points_w = 4
    for number, point in enumerate(grid.points):
        for frame in KEYED_FRAMES:
            point.co_deform[2] = point.co[2] + numpy.sin(number + frame) / 5
            point.keyframe_insert("co_deform", frame=frame)
    holder = linked(grid)
    holder.scale = 3, 3, 1

    ring, side = numpy.divmod(numpy.arange(rings * sides), sides)
    tube = numpy.exp(2j * numpy.pi * side / sides) / 4
    flat = (1 + tube.real) * numpy.exp(2j * numpy.pi * ring / rings)
    numbers = numpy.arange(rings * sides).reshape(rings, sides)
    corners = [numpy.roll(numbers, shift, (0, 1)).ravel() for shift in ((0, 0), (-1, 0), (-1, -1), (0, -1))]
    mesh = bpy.data.meshes.new("Torus")
    mesh.from_pydata(numpy.c_[flat.real, flat.imag, tube.imag].tolist(), [], numpy.transpose(corners).tolist())
    stack = linked(mesh).modifiers
    stack.new("Lattice", "LATTICE").object = holder
    if level:
        smooth = stack.new("Subdivision", "SUBSURF")
        smooth.levels = level
        smooth.use_limit_surface = False


def add_chain(x):
    goal = linked(None)
    for frame in KEYED_FRAMES:
        goal.location = x + 4 * numpy.sin(frame + x), 4 * numpy.cos(frame), 6
        goal.keyframe_insert("location", frame=frame)
    skeleton = bpy.context.view_layer.objects.active = linked(bpy.data.armatures.new("Chain"))
    skeleton.location.x = x
    bpy.ops.object.mode_set(mode="EDIT")
    bones = skeleton.data.edit_bones
    for height in range(10):
        bone = bones.new(str(height))
        bone.head.z, bone.tail.z = height, height + 1
        bone.parent = bones.get(str(height - 1))
    bpy.ops.object.mode_set(mode="OBJECT")
    skeleton.pose.bones["9"].constraints.new("IK").target = goal


def milliseconds_for(frame, deformed):
    began = time.perf_counter()
    bpy.context.scene.frame_set(frame)
    for own in deformed:
        assert own.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertex_normals[0]
    return 1000 * (time.perf_counter() - began)


bpy.ops.wm.read_factory_settings(use_empty=True)
if SCENE.suffix == ".glb":
    bpy.ops.import_scene.gltf(filepath=str(SCENE))
elif SCENE.stem == "ik":
    for place in range(100):
        add_chain(place)
else:
    add_latticed_torus(*{"lattice": (800, 250, 0), "subdivision": (80, 40, 3)}[SCENE.stem])
stacked = [own for own in bpy.data.objects if own.modifiers]
print(json.dumps({"median_ms": statistics.median(milliseconds_for(frame, stacked) for frame in range(1, 49))}))

"""Exports projects as GLB, plays them in Blender, and compares every point with the editor's on every frame.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_export.py \
        -- build/bin/inbetween FILE.inb...

It fails if a point is further from the nearest of the other program's than 0.1% of the size of what moves.
"""

import json
import os
import subprocess
import sys
import tempfile

import bpy
import numpy

sys.dont_write_bytecode = True
sys.path.append(os.path.dirname(__file__))
from point_sets import furthest  # noqa: E402

TOLERANCE = 1e-3
EDITOR, *PROJECTS = sys.argv[sys.argv.index("--") + 1:]
numpy.bool = bool  # The glTF importer of Blender 3.4 uses a name that NumPy has dropped.


def inspect(project, *options):
    return json.loads(subprocess.check_output([EDITOR, "inspect", project, *options]))


def in_blender():
    graph, points = bpy.context.evaluated_depsgraph_get(), []
    for own in graph.objects:
        if own.type == "MESH":
            points += [own.matrix_world @ vertex.co for vertex in own.data.vertices]
    return [(x, z, -y) for x, y, z in points]


def compare(project, exported):
    subprocess.check_call([EDITOR, "convert", project, exported, "--surface-tolerance", "0.5"])
    facts = inspect(project)
    first, last = facts["range"]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = round(facts["fps"])
    bpy.ops.import_scene.gltf(filepath=exported)
    gap, start, moved = 0, None, set()
    for frame in range(first, last + 1):
        sample = inspect(project, "--frames", f"{frame}-{frame}", "--vertices")["samples"][0]
        meshes = {own["name"]: own["vertices"] for own in sample["objects"] if own.get("vertices")}
        start = start or meshes
        moved |= {name for name in meshes if meshes[name] != start[name]}
        bpy.context.scene.frame_set(frame)
        ours, theirs = [point for points in meshes.values() for point in points], in_blender()
        gap = max(gap, furthest(ours, theirs), furthest(theirs, ours))
    size = numpy.linalg.norm(numpy.ptp([point for name in moved for point in start[name]], axis=0))
    print("RESULT", json.dumps({"project": project, "size": size, "largest_gap": gap, "share": gap / size}))
    return gap <= TOLERANCE * size


with tempfile.TemporaryDirectory() as folder:
    assert all([compare(project, f"{folder}/exported.glb") for project in PROJECTS])

"""Compares Inbetween's Catmull-Clark points with Blender's, at level 3 with the limit surface off.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_subdivision.py \
        -- build/bin/inbetween MESH.obj

It fails if a point of either is more than 1e-5 from the nearest point of the other.
"""

import json
import os
import subprocess
import sys
import tempfile

import bpy
from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.append(os.path.dirname(__file__))
from point_sets import furthest  # noqa: E402

LEVEL, TOLERANCE = 3, 1e-5
EDITOR, MESH = sys.argv[sys.argv.index("--") + 1:]


def in_blender():
    bpy.ops.wm.obj_import(filepath=MESH)
    cage = bpy.context.selected_objects[0]
    modifier = cage.modifiers.new("Subdivision", "SUBSURF")
    modifier.levels, modifier.use_limit_surface = LEVEL, False
    return [vertex.co.copy() for vertex in cage.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices]


def in_editor(path):
    subprocess.check_call([EDITOR, "convert", MESH, path])
    with open(path, encoding="utf-8") as file:
        project = json.load(file)
    cage = next(own for own in project["objects"] if own["kind"] == "mesh")
    cage["features"].append({"id": 99, "type": "subdivision", "values": {"level": LEVEL}})
    with open(path, "w", encoding="utf-8") as file:
        json.dump(project, file)
    report = json.loads(subprocess.check_output([EDITOR, "inspect", path, "--vertices"]))
    return [Vector(point) for own in report["samples"][0]["objects"] for point in own.get("vertices", [])]


with tempfile.TemporaryDirectory() as folder:
    ours, theirs = in_editor(f"{folder}/cage.inb"), in_blender()
gap = max(furthest(ours, theirs), furthest(theirs, ours))
print("RESULT", json.dumps({"points": len(ours), "blender_points": len(theirs), "largest_gap": gap}))
assert len(ours) == len(theirs) and gap <= TOLERANCE

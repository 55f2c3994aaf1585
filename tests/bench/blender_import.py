"""Prints the median time of nine imports of an FBX file.

    blender -b --factory-startup -P tests/bench/blender_import.py -- FILE.fbx
"""

import json
import statistics
import sys
import time

import bpy


def milliseconds_for(model: str) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    start = time.perf_counter()
    bpy.ops.import_scene.fbx(filepath=model)
    return 1000 * (time.perf_counter() - start)


print(json.dumps({"import_ms": statistics.median(milliseconds_for(sys.argv[-1]) for _ in range(9))}))

"""Times the import of FBX files, here and in Blender.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_import.py -- \\
        build/bin/inbetween FILE.fbx...

Ours is the whole of `inspect`, with the start of both its programs. Blender's is its importer alone. Each is the median
of five runs. It fails if ours is not five times as fast.
"""

import json
import statistics
import subprocess
import sys
import time
from typing import Callable

import bpy
import numpy

EDITOR, *MODELS = sys.argv[sys.argv.index("--") + 1:]
numpy.bool = bool  # Blender 3.4 uses a name that NumPy has dropped.


def seconds_for(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def is_fast_enough(model: str) -> bool:
    ours = seconds_for(lambda: subprocess.check_output([EDITOR, "inspect", model]))
    theirs = seconds_for(lambda: bpy.ops.import_scene.fbx(filepath=model))
    print("RESULT", json.dumps({"model": model, "seconds": ours, "blender_seconds": theirs, "ratio": theirs / ours}))
    return theirs >= 5 * ours


assert all([is_fast_enough(model) for model in MODELS])

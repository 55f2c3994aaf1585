"""Prints the figures of Blender's own window with a GLB open, and quits.

    blender -p 0 0 1600 900 --factory-startup -P tests/bench/blender_window.py -- SCENE.glb
"""

import json
import os
import statistics
import sys
import time

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer needs it.
draws = []


def milliseconds_for(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def started_at():
    with open("/proc/self/stat", encoding="ascii") as status:
        return int(status.read().split()[21]) / os.sysconf("SC_CLK_TCK")


def peak_megabytes():
    with open("/proc/self/status", encoding="ascii") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6


def in_viewport():
    window = bpy.context.window_manager.windows[0]
    area = next(own for own in window.screen.areas if own.type == "VIEW_3D")
    return bpy.context.temp_override(window=window, area=area, region=area.regions[-1])


def undo():
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()


def measure():
    """Each value that it yields is a wait in seconds, during which Blender draws."""
    while not draws:
        yield 0.01
    figures = {"launch_ms": 1000 * (draws[0] - started_at())}
    with in_viewport():
        bpy.data.batch_remove(bpy.data.objects)
        figures["import_ms"] = milliseconds_for(lambda: bpy.ops.import_scene.gltf(filepath=sys.argv[-1]))
        bpy.ops.view3d.view_all()
        bpy.ops.object.select_all(action="DESELECT")
    yield 3
    figures["megabytes"] = peak_megabytes()
    undos = []
    for _ in range(5):
        with in_viewport():
            bpy.ops.ed.undo_push()
            next(own for own in bpy.data.objects if not own.parent).location.x += 1
            bpy.ops.ed.undo_push()
            undos.append(milliseconds_for(undo))
        yield 0.1
    figures["undo_ms"] = statistics.median(undos)
    with in_viewport():
        bpy.context.scene.frame_end = 48
        bpy.ops.screen.animation_play()
    yield 2
    draws.clear()
    yield 6
    figures["fps"] = (len(draws) - 1) / (draws[-1] - draws[0])
    print(json.dumps(figures), flush=True)
    os._exit(0)


def step(steps=measure()):
    try:
        return next(steps)
    except Exception as error:  # Blender would print it and stay open.
        print(error, file=sys.stderr, flush=True)
        os._exit(1)


bpy.context.preferences.view.show_splash = False
bpy.types.SpaceView3D.draw_handler_add(
    lambda: draws.append(time.clock_gettime(time.CLOCK_BOOTTIME)), (), "WINDOW", "POST_PIXEL")
bpy.app.timers.register(step, persistent=True)

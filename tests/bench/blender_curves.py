"""Compares Inbetween's Bézier curves with Blender's F-curves, for the same random keys and handles.

    blender -b --factory-startup --python-exit-code 1 -P tests/bench/blender_curves.py -- build/bin/inbetween

Half of the curves are weighted, with handles of up to the whole span. It fails if any sample differs by over 1e-4.
"""
import json
import random
import subprocess
import sys
import tempfile

import bpy

CURVES, FPS, LAST_FRAME, TOLERANCE = 1000, 24, 120, 1e-4


def random_keys(weighted):
    frames = sorted(random.sample(range(0, LAST_FRAME + 1, 2), random.randint(2, 8)))
    weight = (lambda: random.uniform(0.02, 1)) if weighted else (lambda: 1 / 3)
    return [{"frame": frame + random.choice([0, 0.25, 0.5]), "value": random.uniform(-5, 5),
             "slopes": [random.uniform(-10, 10) for _ in range(2)], "weights": [weight(), weight()]}
            for frame in frames]


def as_fcurve(action, index, keys):
    curve = action.fcurves.new(f'["c{index}"]')
    curve.keyframe_points.add(len(keys))
    for place, (key, point) in enumerate(zip(keys, curve.keyframe_points)):
        def handle(side, neighbour):
            frames = (keys[neighbour]["frame"] - key["frame"]) * key["weights"][side]
            return key["frame"] + frames, key["value"] + key["slopes"][side] * frames / FPS

        point.handle_left_type = point.handle_right_type = "FREE"
        point.co = key["frame"], key["value"]
        point.handle_left = handle(0, max(place - 1, 0))
        point.handle_right = handle(1, min(place + 1, len(keys) - 1))
    return curve


def as_project(curves):
    def saved(key):
        return [key["frame"] / FPS, key["value"],
                {"tangents": "broken", "slopes": key["slopes"], "weights": key["weights"]}]

    objects = [{"id": index + 2, "name": str(index), "kind": "empty",
                "features": [{"id": 1, "type": "transform", "values": {}}]} for index in range(len(curves))]
    tracks = [{"object": index + 2, "feature": 1, "property": "position",
               "curves": [{"keys": [saved(key) for key in keys]}, {"keys": []}, {"keys": []}]}
              for index, keys in enumerate(curves)]
    return {"format": "inbetween", "version": 1, "rate": [FPS, 1], "nextId": len(curves) + 3, "data": {},
            "objects": [{"id": 1, "name": "Scene", "kind": "scene", "features": []}] + objects,
            "clips": [{"id": len(curves) + 2, "name": "Main", "range": [0, LAST_FRAME], "tracks": tracks}]}


random.seed(1)
curves = [random_keys(weighted=index % 2 == 1) for index in range(CURVES)]
action = bpy.data.actions.new("Curves")
fcurves = [as_fcurve(action, index, keys) for index, keys in enumerate(curves)]
with tempfile.NamedTemporaryFile("w", suffix=".inb") as file:
    json.dump(as_project(curves), file)
    file.flush()
    command = [sys.argv[-1], "inspect", file.name, "--frames", f"0-{LAST_FRAME}"]
    samples = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["samples"]

gaps = [abs(own["world"][12] - fcurves[int(own["name"])].evaluate(frame))
        for frame, sample in enumerate(samples) for own in sample["objects"]]
print(f"{len(gaps)} samples of {CURVES} curves: the largest difference is {max(gaps):.2e}")
sys.exit(max(gaps) > TOLERANCE)

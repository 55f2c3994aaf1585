"""Times Blender's tracker on a video: finding features every 20 frames, following them, and solving the camera.

Its arguments are the video, and the pixels between features. Blender's default for that is 120.
"""
import json
import sys
import time

import bpy

video, spacing = sys.argv[sys.argv.index("--") + 1:]
clip = bpy.data.movieclips.load(video)
window = bpy.context.window_manager.windows[0]
area = window.screen.areas[0]
area.type = "CLIP_EDITOR"
area.spaces.active.clip = clip
scene = bpy.context.scene
scene.frame_end = clip.frame_duration
settings = clip.tracking.settings
settings.use_keyframe_selection = True
settings.refine_intrinsics_focal_length = True
settings.refine_intrinsics_radial_distortion = True
start = time.perf_counter()
with bpy.context.temp_override(window=window, screen=window.screen, area=area, region=area.regions[-1]):
    for frame in range(1, clip.frame_duration, 20):
        scene.frame_set(frame)
        area.spaces.active.clip_user.frame_current = frame
        bpy.ops.clip.select_all(action="DESELECT")
        bpy.ops.clip.detect_features(threshold=0.01, min_distance=int(spacing))
        bpy.ops.clip.track_markers(sequence=True)
    bpy.ops.clip.solve_camera()
print(json.dumps({"seconds": time.perf_counter() - start, "tracks": len(clip.tracking.tracks),
                  "error": clip.tracking.reconstruction.average_error}))

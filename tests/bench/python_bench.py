"""Times the module, and holds each example's USD against its project. It needs tests/python on PYTHONPATH."""

import pathlib
import statistics
import sys
import tempfile
import time

import numpy

import inbetween
from support import EXAMPLES
from synthetic_speech import speak
from usd_comparing import complaints_of_usdchecker, round_trip_error, skinning_error


def time_posed_points(side: int) -> None:
    project = inbetween.new()
    x, y = numpy.meshgrid(numpy.linspace(-0.2, 0.2, side), numpy.linspace(0, 2, side))
    corners = numpy.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    mesh = project.add_mesh("Sheet", numpy.stack([x, y, 0 * x], -1).reshape(-1, 3), corners + [0, 1, side + 1, side])
    project.select()
    for _ in range(3):
        project.run("add.joint")
    project.objects("joint")[1].curve("rotation.x").set_keys([1, 40], [0, 60])
    project.run("skin.bind", objects=[project.objects("joint")[0], mesh])
    times = []
    for frame in range(1, 41):
        start = time.perf_counter()
        mesh.points(frame)
        times.append(time.perf_counter() - start)
    print(f"Posing and reading {side * side} skinned points: {1000 * statistics.median(times):.2f} ms")


def check_usd(example: pathlib.Path, folder: pathlib.Path) -> None:
    project, file = inbetween.open(example), folder / f"{example.stem}.usdc"
    start = time.perf_counter()
    project.export(file)
    seconds = time.perf_counter() - start
    error = round_trip_error(project, file, project.clip.frames)
    skin = f", BakeSkinning {1000 * skinning_error(project, file):.4f} mm" if project.objects("joint") else ""
    print(f"{example.stem}: {file.stat().st_size / 1e6:.2f} MB, {seconds:.1f} s, within {1000 * error:.4f} mm{skin}",
          complaints_of_usdchecker(file), flush=True)
    file.unlink()


def time_lip_sync(folder: pathlib.Path) -> None:
    text = 3 * "Maybe my brother made a map of the big damp swamp. "
    length = speak(text, folder / "line.wav")[-1][2]
    project = inbetween.open(EXAMPLES / "film/pip.inb")
    project.run("add.sound", file=folder / "line.wav")
    for words, language in ((text, "english"), ("", "english"), ("", "other")):
        start = time.perf_counter()
        project.run("face.lipSync", text=words, language=language)
        print(f"Lip sync of {length:.1f} s, {language}, {len(words)} letters: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    time_posed_points(448)
    with tempfile.TemporaryDirectory() as scratch:
        time_lip_sync(pathlib.Path(scratch))
        for own in [EXAMPLES / f"{name}.inb" for name in sys.argv[1:]] or sorted(EXAMPLES.glob("*.inb")):
            check_usd(own, pathlib.Path(scratch))

import inbetween


def main(project: inbetween.Project, mesh: inbetween.Object, floor: float = 0.0) -> str:
    """Puts a marker wherever a mesh starts to sink through the floor."""
    sunk = {frame for frame in project.clip.frames if mesh.points(frame)[:, 1].min() < floor - 0.001}
    for frame in sorted(sunk):
        if frame - 1 not in sunk:
            project.run("marker.set", frame=frame, name="Sinks")
    return f"{mesh.name} is under the floor on {len(sunk)} frames."

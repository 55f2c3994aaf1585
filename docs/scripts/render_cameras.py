from pathlib import Path

import inbetween


def main(project: inbetween.Project, out: Path, width: int = 640) -> None:
    """Renders the playhead's frame through each camera."""
    out.mkdir(parents=True, exist_ok=True)
    for number, camera in enumerate(project.objects("camera"), 1):
        project.render(out / f"camera_{number}.png", camera=camera, width=width, height=width * 9 // 16)

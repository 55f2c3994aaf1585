from pathlib import Path
from typing import Literal

import inbetween


def main(project: inbetween.Project, captures: Path, out: Path,
         engine: Literal["any", "unity", "unreal", "godot"] = "any") -> str:
    """Puts each BVH file of a folder on the character, and exports it as FBX."""
    out.mkdir(parents=True, exist_ok=True)
    files = sorted(captures.glob("*.bvh"))
    for file in files:
        project.run("capture.fromFile", file=file)
        project.export(out / f"{file.stem}.fbx", clip=project.clip, preset=engine, file_per_clip=False)
        project.undo()
    return f"Exported {len(files)} files."

from typing import Annotated

import inbetween


def main(project: inbetween.Project, count: Annotated[int, inbetween.Between(1, 100)] = 8,
         height: Annotated[float, "Of a hop, in metres"] = 1.0) -> None:
    """Adds a row of balls that hop one after another."""
    for place in range(count):
        project.run("add.mesh.sphere", position=(1.2 * place, 0.5, 0))
        start = 1 + 3 * place
        project.selection[-1].curve("position.y").set_keys([start, start + 8, start + 16], [0.5, 0.5 + height, 0.5])

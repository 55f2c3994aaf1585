import numpy

import inbetween


def main(project: inbetween.Project, side: int = 40, depth: float = 0.1) -> None:
    """Adds a square of ripples."""
    x, z = numpy.meshgrid(numpy.linspace(-2, 2, side), numpy.linspace(-2, 2, side))
    points = numpy.stack([x, depth * numpy.cos(6 * numpy.hypot(x, z)), z], axis=-1)
    corners = numpy.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    project.add_mesh("Ripples", points.reshape(-1, 3), corners + [0, side, side + 1, 1])

"""Compares points that two programs list in different orders."""

from mathutils import kdtree


def furthest(points, others):
    tree = kdtree.KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(point, index)
    tree.balance()
    return max(tree.find(point)[2] for point in points)

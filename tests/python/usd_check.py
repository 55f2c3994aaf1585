"""usd_check.py FILE OUT.npz runs in OpenUSD's Python. It bakes the skins, and writes their points in the world."""

import sys

import numpy
from pxr import Usd, UsdGeom, UsdSkel


def main(file: str, out: str) -> None:
    stage = Usd.Stage.Open(file)
    stage.SetEditTarget(stage.GetSessionLayer())
    UsdSkel.BakeSkinning(stage.Traverse())
    points = {}
    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        if prim.IsA(UsdGeom.Mesh) and prim.HasAPI(UsdSkel.BindingAPI):
            mesh, named = UsdGeom.Mesh(prim), prim.GetParent() if prim.GetName() == "Shape" else prim
            for frame in range(round(stage.GetStartTimeCode()), round(stage.GetEndTimeCode()) + 1):
                world = numpy.array(mesh.ComputeLocalToWorldTransform(frame))
                own = numpy.array(mesh.GetPointsAttr().Get(frame)) @ world[:3, :3] + world[3, :3]
                points[f"{frame} {named.GetDisplayName() or named.GetName()}"] = own
    numpy.savez(out, **points)


if __name__ == "__main__":
    main(*sys.argv[1:])

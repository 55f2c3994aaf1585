"""What the reading modules share."""

import json
import math
from collections.abc import Iterable
from typing import Any

import numpy
from pxr import Ar, Sdf, Usd, UsdGeom

from exchange import OWN_DATA, Array, Json, Outgoing

MOST_FRAMES = 200_000


class Reading:
    """A stage, and what is being made of it."""

    def __init__(self, stage: Usd.Stage) -> None:
        self.stage = stage
        self.out = Outgoing()
        self.metres: float = UsdGeom.GetStageMetersPerUnit(stage)
        self.start: float = stage.GetStartTimeCode()
        self.is_ours: bool = stage.GetRootLayer().customLayerData.get("creator") == "Inbetween"
        self._files: dict[str, list[int] | None] = {}

    def times_of(self, attributes: Iterable[Usd.Attribute], every_frame: bool = False) -> list[float]:
        """The times at which to sample attributes. There is at least one.

        `every_frame` adds those in between, for values that Inbetween would not blend as USD does.
        """
        varying = [own for own in attributes if own and (own.ValueMightBeTimeVarying() or own.HasSpline())]
        times = set(Usd.Attribute.GetUnionedTimeSamples(varying)) if varying else set()
        if splines := [own.GetSpline() for own in varying if own.HasSpline()]:
            times |= {time for own in splines for time in own.GetKnots().keys()}
        return self.with_frames(times) if every_frame or splines else sorted(times) or [self.start]

    def with_frames(self, times: Iterable[float]) -> list[float]:
        known = sorted(times) or [self.start]
        step = self.stage.GetTimeCodesPerSecond() / frame_rate(self.stage)
        first, last = math.ceil(known[0] / step), math.floor(known[-1] / step)
        frames = numpy.arange(first, last + 1) * step if last - first < MOST_FRAMES else numpy.zeros(0)
        # A frame that all but meets a sample would only repeat it.
        nearest = numpy.searchsorted(known, frames - 0.01 * step).clip(max=len(known) - 1)
        return sorted([*known, *frames[numpy.abs(numpy.array(known)[nearest] - frames) > 0.01 * step].tolist()])

    def in_metres(self, matrices: Any) -> Array:
        converted = numpy.array(matrices, float)
        converted[..., 3, :3] *= self.metres
        return converted

    def picture(self, attribute: Usd.Attribute) -> Json | None:
        """With its bytes, since it may lie in a package. Tiles, and a file that is missing, are left to Inbetween."""
        asset = attribute.Get(self.start) if attribute else None
        if not asset or not asset.path:
            return None
        if not asset.resolvedPath or "<UDIM>" in asset.path:
            layer = attribute.GetPropertyStack(self.start)[0].layer
            return {"file": Sdf.ComputeAssetPathRelativeToLayer(layer, asset.path)}
        if asset.resolvedPath not in self._files:
            with Ar.GetResolver().OpenAsset(Ar.ResolvedPath(asset.resolvedPath)) as file:
                self._files[asset.resolvedPath] = self.out.put_bytes(bytes(file.GetBuffer()))
        return {"file": asset.path.rstrip("]").rpartition("[")[2], "bytes": self._files[asset.resolvedPath]}


def frame_rate(stage: Usd.Stage) -> float:
    """Many files give only their time codes a second, which are then their frames too if they could be."""
    codes: float = stage.GetTimeCodesPerSecond()
    has_own = stage.HasAuthoredMetadata("framesPerSecond") or not 8 <= codes <= 240
    return float(stage.GetFramesPerSecond()) if has_own else codes


def name_of(prim: Usd.Prim) -> str:
    return str(prim.GetDisplayName() or prim.GetName())


def own_values(prim: Usd.Prim) -> Json:
    try:
        values = json.loads(prim.GetCustomDataByKey(OWN_DATA))
    except (TypeError, ValueError):
        return {}
    return values if isinstance(values, dict) else {}


def array_at(attribute: Usd.Attribute, time: float, dtype: str = "f4", *shape: int) -> Array:
    value = attribute.Get(time) if attribute else None
    return numpy.array([] if value is None else value, dtype).reshape(-1, *shape)

"""Materials, cameras and lights."""

import math
from collections.abc import Callable
from typing import Any

import numpy
from pxr import Usd, UsdGeom, UsdLux, UsdShade

from exchange import DOME_TURN, SENSOR_HEIGHT, SURFACE_INPUTS, WRAPS, Array, Json
from reading import Reading, name_of, own_values


def source_of(shader: UsdShade.Shader, name: str) -> Usd.Attribute | None:
    """What gives an input its value: another input, or the output of a shader."""
    found = shader.GetInput(name).GetValueProducingAttributes() if shader.GetInput(name) else []
    return found[0] if found else None


def shader_behind(attribute: Usd.Attribute | None) -> UsdShade.Shader | None:
    return UsdShade.Shader(attribute.GetPrim()) if attribute and UsdShade.Output.IsOutput(attribute) else None


class MaterialReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._out = reading.out
        self._places: dict[object, tuple[int, list[str]]] = {}

    @staticmethod
    def _material_of(prim: Usd.Prim) -> UsdShade.Material:
        return UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial(UsdShade.Tokens.preview)[0]

    def shows_display_colour(self, prim: Usd.Prim) -> bool:
        material = self._material_of(prim)
        if not material or self._reading.is_ours:
            return True
        surface = material.ComputeSurfaceSource()[0]
        feeder = shader_behind(source_of(surface, "diffuseColor")) if surface else None
        return not surface or bool(feeder and feeder.GetShaderId().startswith("UsdPrimvarReader"))

    def bound_to(self, prim: Usd.Prim, uv_sets: list[str]) -> int | None:
        """Gives the place of a prim's material, and adds the primvars that it takes UVs from."""
        material = self._material_of(prim)
        if material:
            own = material.GetPrim()
            key: object = (own.GetPrimInPrototype() if own.IsInstanceProxy() else own).GetPath()
        else:
            primvar = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance("displayColor")
            colours = primvar.Get(self._reading.start) if primvar else None
            if not colours:
                return None
            key = tuple(colours[0]) if primvar.GetInterpolation() == "constant" else (1, 1, 1)
        if key not in self._places:
            used: list[str] = []
            self._places[key] = len(self._out.scene["materials"]), used
            self._out.scene["materials"].append(self._describe(material, used) if material else self._plain(key))
        uv_sets += self._places[key][1]
        return self._places[key][0]

    def _plain(self, colour: Any) -> Json:
        return {"name": "Display colour", "values": {"colour": self._out.sampled([0], [colour])}, "maps": {}}

    def _describe(self, material: UsdShade.Material, uv_sets: list[str]) -> Json:
        name = name_of(material.GetPrim())
        described: Json = {**self._plain((0.18,) * 3), "name": name, "own": own_values(material.GetPrim())}
        surface = material.ComputeSurfaceSource()[0]
        if not surface or surface.GetShaderId() != "UsdPreviewSurface":
            self._out.note("shader", name)
            return {**self._plain((0.6,) * 3), "name": name}
        described["values"]["coatRoughness"] = self._out.sampled([0], [0.01])
        for key, input_name in [*SURFACE_INPUTS.items(), ("normal", "normal")]:
            given = source_of(surface, input_name)
            feeder = shader_behind(given)
            pick: Callable[[Any], Any] = numpy.array
            if given and feeder and feeder.GetShaderId() == "UsdUVTexture":
                channel = given.GetBaseName()
                if picture := self._map(feeder, channel, uv_sets):
                    described["maps"][key] = picture
                given, pick = self._scale_of(feeder, channel, key, described)
            elif feeder:
                is_colours = key == "colour" and feeder.GetShaderId().startswith("UsdPrimvarReader")
                described["values"].update(self._plain((1, 1, 1))["values"] if is_colours else {})
                given = None
                if not is_colours:
                    self._out.note("input", name)
            if given and key != "normal" and (key != "cutoff" or given.Get(self._reading.start)):
                times = self._reading.times_of([given])
                described["values"][key] = self._out.sampled(times, [pick(given.Get(time)) for time in times])
        return described

    def _scale_of(self, texture: UsdShade.Shader, channel: str, key: str, described: Json) -> tuple[Any, Any]:
        """A map multiplies the value beside it here, so that value is the texture's scale."""
        is_colour = key in ("colour", "emission")
        if key != "normal":
            described["values"][key] = self._out.sampled([0], [[1] * (3 if is_colour else 1)])
        part = [0, 1, 2] if is_colour else ["rgba".index(channel[0])]
        return source_of(texture, "scale"), lambda scale: numpy.abs(numpy.array(scale)[part])

    def _value(self, shader: UsdShade.Shader, name: str, usual: Any) -> Any:
        given = source_of(shader, name)
        value = given.Get(self._reading.start) if given else None
        return usual if value is None else value

    def _map(self, texture: UsdShade.Shader, channel: str, uv_sets: list[str]) -> Json | None:
        picture = self._reading.picture(source_of(texture, "file"))
        placing = numpy.eye(3)
        feeder = shader_behind(source_of(texture, "st"))
        while feeder and feeder.GetShaderId() == "UsdTransform2d":
            angle = math.radians(self._value(feeder, "rotation", 0))
            own = numpy.eye(3)
            own[:2, :2] = [[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]]
            own[:2, :2] *= self._value(feeder, "scale", (1, 1))
            own[:2, 2] = self._value(feeder, "translation", (0, 0))
            placing = placing @ own
            feeder = shader_behind(source_of(feeder, "in"))
        uv_set = str(self._value(feeder, "varname", "st")) if feeder else "st"
        uv_sets += [own for own in dict.fromkeys(["st", uv_set] if uv_set == "st1" else [uv_set]) if own not in uv_sets]
        wraps = [self._value(texture, name, "repeat") for name in ("wrapS", "wrapT")]
        return picture and {
            **picture,
            "channel": channel,
            "inverted": self._value(texture, "scale", (1,) * 4)["rgba".index(channel[0])] < 0,
            "placing": placing[:2].T.ravel().tolist(),
            "wrap": [WRAPS.index(own) if own in WRAPS else int(own == "black") for own in wraps],
            "secondUvs": uv_sets.index(uv_set) > 0,
        }


def sampled_values(reading: Reading, prim: Usd.Prim, values_at: Callable[[float], Json]) -> Json:
    times = reading.times_of([own for own in prim.GetAuthoredAttributes() if "xformOp" not in own.GetName()])
    rows = [values_at(time) for time in times]
    return {key: reading.out.sampled(times, [row[key] for row in rows]) for key in rows[0]}


def read_camera(reading: Reading, camera: UsdGeom.Camera) -> Json:
    is_orthographic = camera.GetProjectionAttr().Get(reading.start) == UsdGeom.Tokens.orthographic
    first = camera.GetCamera(reading.start)
    if first.horizontalApertureOffset or first.verticalApertureOffset:
        reading.out.note("shift", name_of(camera.GetPrim()))
    blurs = first.fStop > 0 and first.focusDistance > 0
    reading.out.scene.setdefault("size", [1280, round(1280 / min(max(first.aspectRatio, 0.1), 10))])

    def values_at(time: float) -> Json:
        lens = camera.GetCamera(time)
        values = {"near": lens.clippingRange.min * reading.metres, "far": lens.clippingRange.max * reading.metres}
        if is_orthographic:
            return {**values, "height": lens.verticalAperture / 10 * reading.metres}
        values["focalLength"] = lens.focalLength * SENSOR_HEIGHT / lens.verticalAperture
        if blurs:  # The aperture keeps its size, though the sensor takes another.
            values["fStop"] = lens.fStop * SENSOR_HEIGHT / (lens.verticalAperture * 100 * reading.metres)
            values["focusDistance"] = lens.focusDistance * reading.metres
        return values

    return {"orthographic": is_orthographic, "values": sampled_values(reading, camera.GetPrim(), values_at)}


def emission_of(light: UsdLux.LightAPI, time: float) -> tuple[Array, float]:
    colour = numpy.array(light.GetColorAttr().Get(time))
    if light.GetEnableColorTemperatureAttr().Get(time):
        colour = colour * UsdLux.BlackbodyTemperatureAsRgb(light.GetColorTemperatureAttr().Get(time))
    return colour, light.GetIntensityAttr().Get(time) * 2 ** light.GetExposureAttr().Get(time)


def read_light(reading: Reading, prim: Usd.Prim) -> Json:
    """An intensity is a radiance, or that times an area if the light is normalised. Ours are watts per steradian."""
    light, shaping, kind = UsdLux.LightAPI(prim), UsdLux.ShapingAPI(prim), prim.GetTypeName()
    cone = shaping.GetShapingConeAngleAttr()
    is_spot = kind == "SphereLight" and bool(cone) and cone.Get(reading.start) < 90

    def values_at(time: float) -> Json:
        def size(name: str, axis: int) -> float:
            stretch = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time).GetRow3(axis).GetLength()
            return float(prim.GetAttribute("inputs:" + name).Get(time) * stretch * reading.metres)

        colour, intensity = emission_of(light, time)
        is_normalised = light.GetNormalizeAttr().Get(time)
        if kind == "DistantLight":
            angle = math.radians(prim.GetAttribute("inputs:angle").Get(time))
            spread = 1 if is_normalised or angle == 0 else math.pi * math.sin(min(angle, math.pi) / 2) ** 2
            return {"colour": colour, "intensity": intensity * spread, "sunAngle": angle}
        if kind == "SphereLight":
            values = {"radius": size("radius", 0)}
            seen, whole = math.pi * values["radius"] ** 2, 4.0
        elif kind == "CylinderLight":
            seen, whole = 2 * size("radius", 1) * size("length", 0), math.pi
            values = {"radius": math.sqrt(seen / math.pi)}
        else:  # A disc becomes a square of its area.
            sides = [size("radius", axis) * math.sqrt(math.pi) if kind == "DiskLight" else size(name, axis)
                     for axis, name in enumerate(("width", "height"))]
            values, seen, whole = {"width": sides[0], "height": sides[1]}, sides[0] * sides[1], 1.0
        if is_spot:
            values["coneAngle"] = 2 * math.radians(cone.Get(time))
            values["softness"] = shaping.GetShapingConeSoftnessAttr().Get(time)
        strength = intensity * (reading.metres ** 2 / whole if is_normalised else seen)
        return {"colour": colour, "intensity": strength, **values}

    kinds = {"DistantLight": "sun", "RectLight": "area", "DiskLight": "area"}
    return {"type": "spot" if is_spot else kinds.get(kind, "point"), "values": sampled_values(reading, prim, values_at)}


def read_world(reading: Reading, prim: Usd.Prim, up: Array) -> None:
    colour, intensity = emission_of(UsdLux.LightAPI(prim), reading.start)
    axes = numpy.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(reading.start)) @ up
    turn = math.atan2(-axes[0, 2], axes[0, 0]) - math.radians(DOME_TURN)
    picture = reading.picture(prim.GetAttribute("inputs:texture:file")) or {}
    reading.out.scene.setdefault("world", {"colour": colour.tolist(), "strength": intensity, "turn": turn, **picture})

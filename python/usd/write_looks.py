"""Materials, cameras and lights."""

import math
from collections.abc import Callable

import numpy
from pxr import Gf, Sdf, Usd, UsdGeom, UsdLux, UsdShade

from authoring import animate, keep_own, vector
from exchange import DOME_TURN, SENSOR_HEIGHT, SURFACE_INPUTS, WRAPS, Array, Incoming, Json

Types = Sdf.ValueTypeNames


def add_shader(material: UsdShade.Material, name: str, kind: str) -> UsdShade.Shader:
    shader = UsdShade.Shader.Define(material.GetPrim().GetStage(), material.GetPath().AppendChild(name))
    shader.CreateIdAttr(kind)
    return shader


def add_texture(material: UsdShade.Material, key: str, described: Json) -> UsdShade.Shader:
    uv_set = "st1" if described["secondUvs"] else "st"
    reader = add_shader(material, uv_set, "UsdPrimvarReader_float2")
    reader.CreateInput("varname", Types.String).Set(uv_set)
    uvs = reader.CreateOutput("result", Types.Float2)
    ux, uy, vx, vy, *shift = described["placing"]
    if not numpy.allclose(described["placing"], [1, 0, 0, 1, 0, 0]):
        angle = math.atan2(uy, ux)
        placer = add_shader(material, key + "Placing", "UsdTransform2d")
        placer.CreateInput("in", Types.Float2).ConnectToSource(uvs)
        placer.CreateInput("rotation", Types.Float).Set(math.degrees(angle))
        placer.CreateInput("scale", Types.Float2).Set((math.hypot(ux, uy), vy * math.cos(angle) - vx * math.sin(angle)))
        placer.CreateInput("translation", Types.Float2).Set(tuple(shift))
        uvs = placer.CreateOutput("result", Types.Float2)
    texture = add_shader(material, key + "Map", "UsdUVTexture")
    texture.CreateInput("file", Types.Asset).Set("./" + described["file"])
    texture.CreateInput("st", Types.Float2).ConnectToSource(uvs)
    for name, wrap in zip(("wrapS", "wrapT"), described["wrap"]):
        texture.CreateInput(name, Types.Token).Set(WRAPS[wrap])
    is_colour = key in ("colour", "emission", "opacity")
    texture.CreateInput("sourceColorSpace", Types.Token).Set("sRGB" if is_colour else "raw")
    texture.CreateOutput(described["channel"], Types.Float3 if described["channel"] == "rgb" else Types.Float)
    return texture


def write_material(source: Incoming, described: Json, prim: Usd.Prim) -> UsdShade.Material:
    material = UsdShade.Material(prim)
    surface = add_shader(material, "Surface", "UsdPreviewSurface")
    material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", Types.Token))
    maps = described["maps"]
    for key, name in SURFACE_INPUTS.items():
        frames, values = source.samples(described["values"][key])
        is_colour = values.shape[1] == 3
        own = surface.CreateInput(name, Types.Color3f if is_colour else Types.Float)
        if key in maps:  # A map replaces the value, which therefore scales it.
            texture = add_texture(material, key, maps[key])
            own.ConnectToSource(texture.GetOutput(maps[key]["channel"]))
            scale = texture.CreateInput("scale", Types.Float4).GetAttr()
            animate(scale, frames, values, lambda row: Gf.Vec4f(*row, 1) if is_colour else Gf.Vec4f(row[0]))
        else:
            animate(own.GetAttr(), frames, values, vector if is_colour else lambda row: float(row[0]))
    if "normal" in maps:
        texture = add_texture(material, "normal", maps["normal"])
        texture.CreateInput("scale", Types.Float4).Set((2, 2, 2, 1))
        texture.CreateInput("bias", Types.Float4).Set((-1, -1, -1, 0))
        surface.CreateInput("normal", Types.Normal3f).ConnectToSource(texture.GetOutput("rgb"))
        described["own"]["bump"] = [maps["normal"]["bump"], 0, 0, 0]
    keep_own(prim, described["own"])
    return material


def setter_of(source: Incoming, values: Json) -> Callable[..., None]:
    """Gives a function that sets an attribute to a formula of the values with some keys."""

    def set_from(attribute: Usd.Attribute, formula: Callable[..., object], *keys: str) -> None:
        sampled = [source.samples(values[key]) for key in keys]
        frames: Array = max((own[0] for own in sampled), key=len)
        columns = numpy.hstack([numpy.broadcast_to(own, (len(frames), own.shape[1])) for _, own in sampled])
        animate(attribute, frames, columns, lambda row: formula(*map(float, row)))

    return set_from


def write_camera(source: Incoming, described: Json, prim: Usd.Prim) -> None:
    """USD measures a lens in tenths of the scene's unit."""
    camera = UsdGeom.Camera(prim)
    set_from = setter_of(source, described["values"])
    aspect = source.scene["size"][0] / source.scene["size"][1]
    if described["orthographic"]:
        camera.CreateProjectionAttr(UsdGeom.Tokens.orthographic)
        set_from(camera.CreateVerticalApertureAttr(), lambda height: 10 * height, "height")
        set_from(camera.CreateHorizontalApertureAttr(), lambda height: 10 * height * aspect, "height")
    else:
        camera.CreateVerticalApertureAttr(SENSOR_HEIGHT / 100)
        camera.CreateHorizontalApertureAttr(SENSOR_HEIGHT / 100 * aspect)
    set_from(camera.CreateFocalLengthAttr(), lambda millimetres: millimetres / 100, "focalLength")
    set_from(camera.CreateClippingRangeAttr(), Gf.Vec2f, "near", "far")
    set_from(camera.CreateFocusDistanceAttr(), float, "focusDistance")
    set_from(camera.CreateFStopAttr(), float, "fStop")


def write_light(source: Incoming, described: Json, prim: Usd.Prim) -> None:
    """A normalised light's intensity is its radiance times its area, which for a sphere is four times what is seen."""
    light = UsdLux.LightAPI(prim)
    set_from = setter_of(source, described["values"])
    kind = described["type"]
    light.CreateNormalizeAttr(True)
    set_from(light.CreateColorAttr(), Gf.Vec3f, "colour")
    set_from(light.CreateIntensityAttr(), lambda own: own * (1 if kind in ("sun", "area") else 4), "intensity")
    if kind == "sun":
        set_from(UsdLux.DistantLight(prim).CreateAngleAttr(), math.degrees, "sunAngle")
    elif kind == "area":
        set_from(UsdLux.RectLight(prim).CreateWidthAttr(), float, "width")
        set_from(UsdLux.RectLight(prim).CreateHeightAttr(), float, "height")
    else:
        set_from(UsdLux.SphereLight(prim).CreateRadiusAttr(), float, "radius")
    if kind == "spot":
        shaping = UsdLux.ShapingAPI.Apply(prim)
        set_from(shaping.CreateShapingConeAngleAttr(), lambda angle: math.degrees(angle / 2), "coneAngle")
        set_from(shaping.CreateShapingConeSoftnessAttr(), float, "softness")


def write_world(described: Json, prim: Usd.Prim) -> None:
    dome = UsdLux.DomeLight(prim)
    dome.CreateColorAttr(tuple(described["colour"]))
    dome.CreateIntensityAttr(described["strength"])
    if "file" in described:
        dome.CreateTextureFileAttr("./" + described["file"])
        dome.CreateTextureFormatAttr(UsdLux.Tokens.latlong)
        UsdGeom.Xformable(prim).AddRotateYOp().Set(math.degrees(described["turn"]) + DOME_TURN)

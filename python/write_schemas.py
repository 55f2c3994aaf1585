"""write_schemas.py PROGRAM FOLDER writes the module's schemas.py and schemas.pyi, from what the program lists."""

import json
import keyword
import pathlib
import re
import subprocess
import sys
from typing import Any

HEADER = '''"""Every command and type of feature. The build writes this file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from ._features import CommandRunner, Feature, Property

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    from ._connection import Path
    from .objects import Object
    from .project import Address, ObjectLike
'''

# For each type: what is read, and what may be given.
ARRAY = ("NDArray[numpy.float64]", "ArrayLike")
TYPES = {
    "boolean": ("bool", "bool"),
    "integer": ("int", "int"),
    "number": ("float", "float"),
    "vector": ARRAY,
    "rotation": ARRAY,
    "colour": ARRAY,
    "points": ("Any", "ArrayLike"),
    "object": ("Object | None", "ObjectLike | None"),
    "objects": ("list[Object]", "Iterable[ObjectLike]"),
    "address": ("Any", "Address | Feature"),
    "text": ("Any", "Any"),
}
# What Object has of its own. A feature of the same name gets an underscore.
TAKEN = {"project", "id", "name", "kind", "parent", "children", "features", "get", "set", "key", "curve", "curves",
         "matrix", "rotation", "points", "triangles"}


def python_name(key: str, taken: set[str] = set()) -> str:
    name = re.sub("(?<=[a-z0-9])[A-Z]", lambda letter: "_" + letter[0], key).lower().replace(".", "_")
    return name + "_" if keyword.iskeyword(name) or name in taken else name


def class_name(key: str) -> str:
    return key[0].upper() + key[1:] + "Feature"


def types_of(described: dict[str, Any]) -> tuple[str, str]:
    if "choices" in described:
        return (f"Literal{described['choices']!r}",) * 2
    return ("Any", "Path") if described["key"] == "file" else TYPES[described["type"]]


def sentence(described: dict[str, Any]) -> str:
    facts = [described.get("unit"), " or ".join(map(repr, described.get("choices", [])))]
    if described["default"] not in (None, ""):
        facts.append(f"{described['default']!r} by default")
    listed = "; ".join(fact for fact in facts if fact)
    return str(described["description"]) + (f" ({listed})." if listed else ".")


def command_lines(command: dict[str, Any], is_stub: bool) -> list[str]:
    arguments = {python_name(own["key"]): own for own in command["arguments"]}
    doc = "\n".join([command["description"], ""] + [f"{name}: {sentence(own)}" for name, own in arguments.items()])
    declared = [f"{name}: {types_of(own)[1]} = ..." for name, own in arguments.items()]
    passed = [repr(command["id"])] + [f"{name}={name}" for name in arguments] + ["**more"]
    parameters = ", ".join(["self"] + (["*"] if declared else []) + declared + ["**more: Any"])
    lines = ["", f"    def {python_name(command['id'])}({parameters}) -> str:", f"        {doc.strip()!r}"]
    return lines + ([] if is_stub else [f"        return self._run({', '.join(passed)})"])


def feature_lines(feature: dict[str, Any], is_stub: bool) -> list[str]:
    lines = ["", "", f"class {class_name(feature['type'])}(Feature):", f"    {feature['label'] + '.'!r}", ""]
    lines += [] if is_stub else ["    __slots__ = ()"]
    for own in feature["properties"]:
        made = "" if is_stub else f" = Property({own['key']!r}, {sentence(own)!r})"
        lines.append(f"    {python_name(own['key'])}: Property[{', '.join(types_of(own))}]{made}")
        lines.append(f"    {sentence(own)!r}")
    return lines


def module_text(commands: list[Any], features: list[Any], is_stub: bool) -> str:
    lines = [HEADER, "", "class Commands(CommandRunner):", '    """Each takes what `Project.run` does besides."""']
    for command in commands:
        lines += command_lines(command, is_stub)
    for feature in features:
        lines += feature_lines(feature, is_stub)
    lines += ["", "", "class ObjectFeatures(TransformFeature):", "" if is_stub else "    __slots__ = ()"]
    taken = TAKEN | {python_name(own["key"]) for own in features[0]["properties"]}
    for feature in features:
        key = feature["type"]
        lines += ["", "    @property", f"    def {python_name(key, taken)}(self) -> {class_name(key)}:"]
        lines.append(f"        {'Its first feature of the type ' + feature['label'] + '.'!r}")
        lines += [] if is_stub else [f"        return self._feature({key!r})"]
    classes = ", ".join(f"{own['type']!r}: {class_name(own['type'])}" for own in features)
    lines += ["", "", "FEATURE_TYPES: dict[str, type[Feature]]" + ("" if is_stub else f" = {{{classes}}}")]
    lines.append("COMMAND_IDS: list[str]" + ("" if is_stub else f" = {[own['id'] for own in commands]!r}"))
    return "\n".join(lines) + "\n"


def main(program: str, folder: str) -> None:
    commands, features = (json.loads(subprocess.check_output([program, own])) for own in ("commands", "features"))
    for name, is_stub in (("schemas.py", False), ("schemas.pyi", True)):
        pathlib.Path(folder, name).write_text(module_text(commands, features, is_stub), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

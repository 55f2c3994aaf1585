"""A script is a file with a function `main`, which takes a project and then its options."""

from __future__ import annotations

import dataclasses
import inspect
import pathlib
import runpy
import typing
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from ._connection import Error, Path
from .objects import Object
from .project import Project

_TYPES: dict[object, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "text",
    pathlib.Path: "path",
    Object: "object",
    tuple[float, float, float]: "vector",
}


@dataclasses.dataclass(frozen=True)
class Between:
    """The range of a script's option, as in `Annotated[int, Between(1, 10), "How many there are"]`."""

    minimum: float
    maximum: float


def _describe(parameter: inspect.Parameter, hint: Any) -> dict[str, Any]:
    label = parameter.name.strip("_").replace("_", " ").capitalize()
    option: dict[str, Any] = {"key": parameter.name, "label": label, "tip": ""}
    if typing.get_origin(hint) is Annotated:
        hint, *notes = typing.get_args(hint)
        for note in notes:
            option.update(dataclasses.asdict(note) if isinstance(note, Between) else {"tip": str(note)})
    if hint == Object | None:
        hint = Object
    if typing.get_origin(hint) is Literal:
        option.update(type="choice", choices=[str(choice) for choice in typing.get_args(hint)])
    elif hint in _TYPES:
        option["type"] = _TYPES[hint]
    else:
        raise Error(
            f"The option {parameter.name!r} needs one of these types: bool, int, float, str, pathlib.Path, "
            'inbetween.Object, tuple[float, float, float] or Literal["one", "other"].'
        )
    if parameter.default is not parameter.empty:
        is_text = option["type"] in ("path", "choice")
        option["default"] = str(parameter.default) if is_text else parameter.default
    return option


class Script:
    """Loading one runs its top level."""

    def __init__(self, file: Path) -> None:
        names = runpy.run_path(str(file))
        if not callable(names.get("main")):
            raise Error(f"{pathlib.Path(file).name} has no function main(project).")
        self._main: Callable[..., object] = names["main"]
        self.description = inspect.getdoc(self._main) or names.get("__doc__") or ""
        self._hints = typing.get_type_hints(self._main, names, include_extras=True)
        self.options = [
            _describe(parameter, self._hints.get(parameter.name, type(parameter.default)))
            for parameter in list(inspect.signature(self._main).parameters.values())[1:]
        ]

    def run(self, project: Project, options: Mapping[str, Any]) -> object:
        """The options are plain: text for a path or a choice, a name for an object and a list for a vector."""
        arguments = {}
        for option in self.options:
            if (key := option["key"]) in options:
                arguments[key] = self._typed(project, option, options[key])
        return self._main(project, **arguments)

    def _typed(self, project: Project, option: Mapping[str, Any], value: Any) -> object:
        if option["type"] == "object":
            return None if value is None else project[value]
        if option["type"] == "choice":
            hint = self._hints[option["key"]]
            literal = typing.get_args(hint)[0] if typing.get_origin(hint) is Annotated else hint
            return typing.get_args(literal)[option["choices"].index(value)]
        plain: dict[str, Callable[[Any], object]] = {"path": pathlib.Path, "vector": tuple, "number": float}
        return plain[option["type"]](value) if option["type"] in plain else value

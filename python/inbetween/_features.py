"""What the classes that are written from the schemas rest on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

if TYPE_CHECKING:
    from .objects import Object
    from .project import Project

Read = TypeVar("Read")
Written = TypeVar("Written")


class Feature:
    """One part of what an object is, such as its transform or a bend."""

    __slots__ = ("_owner", "_address")

    def __init__(self, owner: Object, address: str) -> None:
        self._owner = owner
        self._address = address

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._owner.name!r}>"

    def _reference(self, _: object) -> object:
        return [self._owner, self._address]


class Property(Generic[Read, Written]):
    """Reads a value at the playhead, and sets it as the inspector would."""

    def __init__(self, key: str, doc: str) -> None:
        self._key = key
        self.__doc__ = doc

    @overload
    def __get__(self, feature: None, owner: type) -> Property[Read, Written]: ...

    @overload
    def __get__(self, feature: Feature, owner: type) -> Read: ...

    def __get__(self, feature: Feature | None, owner: type) -> Any:
        return self if feature is None else feature._owner.get(f"{feature._address}.{self._key}")

    def __set__(self, feature: Feature, value: Written) -> None:
        feature._owner.set(f"{feature._address}.{self._key}", value)


class CommandRunner:
    __slots__ = ("_project",)

    def __init__(self, project: Project) -> None:
        self._project = project

    def _run(self, command: str, /, **arguments: object) -> str:
        return self._project.run(command, **{key: value for key, value in arguments.items() if value is not ...})

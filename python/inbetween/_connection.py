"""The requests that all else is made of. core/script answers them."""

from __future__ import annotations

import abc
import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Path: TypeAlias = "str | os.PathLike[str]"


class Error(Exception):
    """Something could not be done. The message names the cause, and the project is as it was."""

    __module__ = "inbetween"


class BadArgument(Error, ValueError):
    """A name, an id or a value is wrong. The message gives the nearest that would do."""

    __module__ = "inbetween"


def _plain(connection: Connection, value: Any) -> object:
    """What JSON can hold of an object, a path, an array or any other sequence."""
    if hasattr(value, "_reference"):
        return value._reference(connection)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise BadArgument(f"Inbetween cannot take a {type(value).__name__}.")


class Connection(abc.ABC):
    """Reaches one project."""

    @abc.abstractmethod
    def exchange(self, request: str) -> tuple[str | bytes, Any]:
        """Gives the reply's JSON, and a buffer that holds its array."""

    def call(self, call: str, **fields: object) -> Any:
        return self._ask(call, fields)[0]

    def array(self, call: str, dtype: str, shape: tuple[int, ...], **fields: object) -> NDArray[Any]:
        import numpy  # It takes longer to load than a project does to open.

        return numpy.frombuffer(self._ask(call, fields)[1], dtype).reshape(shape)

    def _ask(self, call: str, fields: dict[str, object]) -> tuple[Any, Any]:
        try:
            request = json.dumps({"call": call, **fields}, default=lambda own: _plain(self, own), allow_nan=False)
        except BadArgument:
            raise
        except ValueError:
            raise BadArgument("A number is not finite.") from None
        text, numbers = self.exchange(request)
        reply = json.loads(text)
        if "error" in reply:
            raise {"argument": BadArgument, "cancelled": KeyboardInterrupt, "failure": Error}[reply["kind"]](
                reply["error"]
            )
        return reply["value"], numbers

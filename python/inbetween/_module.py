"""A project in this process."""

from typing import Any

from . import _core
from ._connection import Connection


class ModuleConnection(Connection):
    def __init__(self) -> None:
        self._api = _core.ScriptApi()

    def exchange(self, request: str) -> tuple[str | bytes, Any]:
        return self._api.call(request)

"""The editor's Python. core/script/interpreter.cpp starts it, with a socket as descriptor 3."""

from __future__ import annotations

import ast
import io
import json
import linecache
import os
import pathlib
import re
import rlcompleter
import select
import signal
import socket
import struct
import sys
import threading
import traceback
from typing import Any

import inbetween

from ._connection import Connection, Error
from .project import Project
from .schemas import COMMAND_IDS
from .scripts import Script


class EditorConnection(Connection):
    def __init__(self) -> None:
        self._socket = socket.socket(fileno=3)
        self._socket.set_inheritable(False)
        self._lock = threading.RLock()
        self._is_talking = False
        self.is_working = False

    def interrupt(self, *_: object) -> None:
        """The editor repeats the signal until it is heeded, so none has to break into a message."""
        if self.is_working and not self._is_talking:
            raise KeyboardInterrupt

    def leave_with_editor(self) -> None:
        watch = select.poll()
        watch.register(self._socket, select.POLLRDHUP)
        watch.poll()
        os._exit(0)

    def send(self, kind: str, text: str) -> None:
        message = (kind + text).encode(errors="replace")
        with self._lock:
            was_talking, self._is_talking = self._is_talking, True
            self._socket.sendall(struct.pack("=I", len(message)) + message)
            self._is_talking = was_talking

    def receive(self) -> tuple[bytes, bytearray]:
        text_size, numbers_size = struct.unpack("=QQ", self._read(16))
        return bytes(self._read(text_size)), self._read(numbers_size)

    def _read(self, size: int) -> bytearray:
        buffer = bytearray(size)
        rest = memoryview(buffer)
        while rest:
            rest = rest[self._socket.recv_into(rest) or os._exit(0):]
        return buffer

    def exchange(self, request: str) -> tuple[str | bytes, Any]:
        with self._lock:
            if not self.is_working:
                raise Error("The project can be reached only while a script runs.")
            self._is_talking = True
            self.send("c", request)
            reply = self.receive()
            self._is_talking = False
            return reply

    def finish(self, kind: str, text: str) -> None:
        with self._lock:
            self.is_working = False
            self.send(kind, text)


class ConsoleOutput(io.TextIOBase):
    def __init__(self, connection: EditorConnection) -> None:
        self._connection = connection

    def write(self, text: str) -> int:
        if self._connection.is_working:
            self._connection.send("p", text)
        return len(text)


class Console:
    """Each of its tasks is a method."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._names: dict[str, Any] = {"__name__": "__console__", "inbetween": inbetween, "project": project}
        self._count = 0

    def execute(self, source: str) -> None:
        """Prints the value of a last line that is an expression."""
        self._count += 1
        name = f"<console {self._count}>"
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        body = ast.parse(source, name).body
        last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
        exec(compile(ast.Module(body, []), name, "exec"), self._names)
        if last and isinstance(last[0], ast.Expr):
            value = eval(compile(ast.Expression(last[0].value), name, "eval"), self._names)
            if not (isinstance(value, str) and not value):  # Most commands have nothing to say.
                sys.displayhook(value)

    def complete(self, text: str) -> list[str]:
        if quoted := re.search(r"""(run\(|\[|select\(|, )["']([^"']*)$""", text):
            names = COMMAND_IDS if quoted[1] == "run(" else [own.name for own in self._project.objects()]
            return sorted(text[: quoted.start(2)] + name for name in set(names) if name.startswith(quoted[2]))
        # Subscripts by name are followed too, since they cannot change anything.
        if named := re.search(r"""project\[["']([^"']*)["']\](\.[\w.]*)$""", text):
            if named[1] not in self._project:
                return []
            start, word, known = named.start(2), "_" + named[2], {"_": self._project[named[1]]}
        else:
            word = re.split(r"[^\w.]", text)[-1]
            start, known = len(text) - len(word), self._names
        completer = rlcompleter.Completer(known)
        found = completer.attr_matches(word) if "." in word else completer.global_matches(word)
        return sorted(text[:start] + own[bool(named):] for own in found if self._is_offered(own, known))

    @staticmethod
    def _is_offered(match: str, known: dict[str, Any]) -> bool:
        """An object has an attribute for every type of feature, but only its own can be read."""
        path, _, name = match.rpartition(".")
        owner = eval(path, known) if path and name.isidentifier() else None
        return not isinstance(owner, inbetween.Object) or hasattr(owner, name)

    def describe(self, file: str) -> dict[str, object]:
        script = Script(file)
        return {"description": script.description, "options": script.options}

    def run(self, file: str, options: dict[str, Any]) -> str | None:
        said = Script(file).run(self._project, options)
        return said if isinstance(said, str) else None


def account_of(error: BaseException) -> str:
    """The cause, and then the lines of the user's own that led to it."""
    ours = (str(pathlib.Path(__file__).parent), "<frozen", ast.__file__)
    frames = [own for own in traceback.extract_tb(error.__traceback__) if not own.filename.startswith(ours)]
    *details, cause = traceback.format_exception_only(type(error), error)
    cause = f"{error}\n" if isinstance(error, Error) else cause
    return "".join([cause, *traceback.format_list(frames), *details]).strip()


def serve() -> None:
    connection = EditorConnection()
    signal.signal(signal.SIGINT, connection.interrupt)
    threading.Thread(target=connection.leave_with_editor, daemon=True).start()
    console = Console(Project(connection))
    sys.stdout = sys.stderr = ConsoleOutput(connection)  # type: ignore[assignment]
    while True:
        task = json.loads(connection.receive()[0])
        try:
            try:
                connection.is_working = True
                answer = json.dumps(getattr(console, task.pop("task"))(**task))
            finally:
                connection.is_working = False
        except SystemExit as leaving:
            connection.finish(*(("f", f"The script stopped: {leaving.code}") if leaving.code else ("a", "null")))
        except BaseException as error:
            account = account_of(error)
            connection.send("p", account + "\n")
            connection.finish("f", account.partition("\n")[0])
        else:
            connection.finish("a", answer)

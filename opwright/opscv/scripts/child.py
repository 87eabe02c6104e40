"""The child's loop. It answers each question with a result, or with an Error that says what the script did."""

from __future__ import annotations

import importlib
import re
import resource
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path

from opwright.errors import Error
from opwright.opscv.scripts import Declined, ScriptError, Unavailable, loading
from opwright.run import memory

_REFUSALS = (ValueError, IndexError, ArithmeticError, AssertionError, RuntimeError)
_TENSORFLOW_REFUSALS = ("InvalidArgumentError", "OutOfRangeError")
# As text, since a script may pass on the words of a process that it has started.
_NO_MODULE = re.compile(r"No module named '(\w+)([\w.]*)'|cannot import name '(\w+)' from '(atk[\w.]*)'")


def explained(error: BaseException, script: Path) -> Error:
    if isinstance(error, Error):
        return error
    if found := _NO_MODULE.search(str(error)):
        if found[3] or found[1] == "atk":
            name = f"{found[4]}.{found[3]}" if found[3] else found[1] + found[2]
            return Unavailable(f"it imports {name}, which the stand-in for ATK lacks")
        return Unavailable(f"it needs the Python package {found[1]}, which is not installed")
    if isinstance(error, MemoryError) or "allocate memory" in str(error):
        return Unavailable("its reference needs more memory than is free")
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).parent == script.parent
    ]
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else script.name
    first, _, rest = str(error).strip().partition("\n")
    text = f"{place} raises {type(error).__name__}: {first}\n{''.join(traceback.format_list(frames))}{rest}"
    refused = isinstance(error, _REFUSALS) or type(error).__name__ in _TENSORFLOW_REFUSALS
    return (Declined if refused else ScriptError)(text.rstrip())


def serve(pipe: Connection) -> None:
    # So that too large a case is an exception, and the system kills nothing.
    limit, most = resource.getrlimit(resource.RLIMIT_DATA)
    if limit == resource.RLIM_INFINITY and (free := memory.available()) < sys.maxsize:
        resource.setrlimit(resource.RLIMIT_DATA, (max(int(free), 4 << 30), most))
    while True:
        name, script, arguments = pipe.recv()
        module, _, function = name.partition(".")
        try:
            loading.enter(script.parent)
            pipe.send(getattr(importlib.import_module(f"{__package__}.{module}"), function)(script, *arguments))
        except (Exception, SystemExit) as error:  # The checkout's code may raise anything.
            pipe.send(explained(error, script))


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))

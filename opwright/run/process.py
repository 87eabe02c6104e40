"""Starts the worker and talks to it. A crash or an endless loop there is an Error here."""

from __future__ import annotations

import contextlib
import ctypes
import os
import pickle
import select
import signal
import subprocess
import sys
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from opwright.errors import Error

_WORKER = Path(__file__).with_name("worker.py")
_MAX_OUTPUT_BYTES = 1 << 20
_MAX_POLL_MS = 2**31 - 1
_EXIT_SECONDS = 2
_MFD_CLOEXEC = 1


def _memory_file(name: str) -> int:
    # Through libc, because conda's Pythons are built without os.memfd_create.
    descriptor: int = ctypes.CDLL(None, use_errno=True).memfd_create(name.encode(), _MFD_CLOEXEC)
    if descriptor < 0:
        raise Error(f"cannot create shared memory for the worker: {os.strerror(ctypes.get_errno())}")
    return descriptor


class Process:
    """One worker. After a failed `ask`, `alive` tells whether it can serve another."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.shared_file = _memory_file("opwright-tensors")
        self._output = _memory_file("opwright-output")
        their_requests, requests = os.pipe()
        answers, their_answers = os.pipe()
        theirs = (their_requests, their_answers, self.shared_file)
        self._requests, self._answers = os.fdopen(requests, "wb"), os.fdopen(answers, "rb")
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-I", "-S", str(_WORKER), *map(str, theirs), str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=self._output,
                stderr=self._output,
                env={**os.environ, **environment},
                pass_fds=theirs,
                start_new_session=True,  # Ctrl-C is for the caller to handle.
            )
        finally:
            os.close(their_requests)
            os.close(their_answers)
        self._owner = os.getpid()
        pipes, memory = (self._requests, self._answers), (self.shared_file, self._output)
        self.close = weakref.finalize(self, _stop, self._child, self._owner, pipes, memory)

    @property
    def alive(self) -> bool:
        """False in a forked copy of the caller, which must not share its parent's worker."""
        return self._owner == os.getpid() and self.close.alive and self._child.poll() is None

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """The worker's answer, with what native code printed under "output"."""
        try:
            answer = self._exchange(request, seconds)
        except BaseException:
            self._child.kill()
            self._child.wait()
            raise
        answer["output"] = self._take_output()
        if "failure" in answer:
            raise Error(answer["failure"])
        return answer

    def _exchange(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        try:
            pickle.dump(request, self._requests)
            self._requests.flush()
            waiting = select.poll()
            waiting.register(self._answers, select.POLLIN)
            if not waiting.poll(min(seconds * 1000, _MAX_POLL_MS)):
                raise self._failure(f"{request['name']} did not finish in {seconds:g} s and was stopped")
            answer: dict[str, Any] = pickle.load(self._answers)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise self._failure(f"{request['name']} {_ending(self._child.wait())}") from None
        return answer

    def _failure(self, text: str) -> Error:
        output = self._take_output().strip()
        return Error(f"{text}. Its last output:\n{output[-4000:]}" if output else text)

    def _take_output(self) -> str:
        size = os.lseek(self._output, 0, os.SEEK_CUR)
        if size == 0:
            return ""
        data = os.pread(self._output, _MAX_OUTPUT_BYTES, max(0, size - _MAX_OUTPUT_BYTES))
        os.ftruncate(self._output, 0)
        os.lseek(self._output, 0, os.SEEK_SET)  # The worker shares this offset.
        return data.decode(errors="replace")


def _ending(status: int) -> str:
    if status >= 0:
        return f"ended its process with status {status}"
    if status == -signal.SIGKILL:
        return "was killed, most likely for lack of memory"
    return f"crashed: {signal.strsignal(-status)}"


def _stop(child: subprocess.Popen[bytes], owner: int, pipes: tuple[Any, ...], memory: tuple[int, ...]) -> None:
    for pipe in pipes:
        with contextlib.suppress(OSError):
            pipe.close()
    for descriptor in memory:
        os.close(descriptor)
    if owner == os.getpid():
        try:
            child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()

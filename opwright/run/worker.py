"""The process that runs native code. It is started as a script, and imports only the standard library.

It reads pickled requests from one pipe and answers on another. Tensors lie in a shared file. An aclnn call uses
only ACL's public functions, so the simulator and CANN differ in nothing but the libraries that are loaded.
"""

from __future__ import annotations

import contextlib
import ctypes
import json
import mmap
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Sequence
from ctypes import byref, c_bool, c_char_p, c_float, c_int, c_int64, c_uint32, c_uint64, c_void_p
from typing import Any

Message = dict[str, Any]
_HOST_TO_DEVICE, _DEVICE_TO_HOST = 1, 2
_OPT_DETERMINISTIC = 0
_ARRAYS = {"aclIntArray": c_int64, "aclFloatArray": c_float, "aclBoolArray": c_bool}
_FORCED_KEY = "FORCED_TILING_KEY"
_INHERITED_KEY = os.environ.get(_FORCED_KEY)


def _force_key(key: str | None) -> None:
    if key is None:
        os.environ.pop(_FORCED_KEY, None)
    else:
        os.environ[_FORCED_KEY] = key


class Failure(Exception):
    """Something other than the operator failed."""


def _array(element: Any, values: Sequence[Any]) -> Any:
    return (element * len(values))(*values)


class Native:
    """The loaded libraries, and the device and stream."""

    def __init__(self) -> None:
        self._libraries: dict[str, ctypes.CDLL] = {}
        self._functions: dict[str, Any] = {}
        self._deterministic = False
        self.stream = c_void_p()

    def load(self, paths: Sequence[str]) -> None:
        for path in paths:
            if path not in self._libraries:
                try:
                    self._libraries[path] = ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
                except OSError as error:
                    raise Failure(f"cannot load {path}: {error}") from None
        if not self.stream:
            self.check("aclInit", None)
            self.check("aclrtSetDevice", 0)
            self.check("aclrtCreateStream", byref(self.stream))

    def set_deterministic(self, wanted: bool) -> None:
        if wanted != self._deterministic:
            self.check("aclrtCtxSetSysParamOpt", _OPT_DETERMINISTIC, c_int64(wanted))
            self._deterministic = wanted

    def call(self, name: str, *arguments: Any, returns: Any = c_int) -> Any:
        if name not in self._functions:
            # The last library wins, since CANN has built-in operators under the same names as ours.
            owner = next((library for library in reversed(self._libraries.values()) if hasattr(library, name)), None)
            if owner is None:
                raise Failure(f'no library exports {name}; declare it extern "C" and ACLNN_API, and define it')
            self._functions[name] = getattr(owner, name)
            self._functions[name].restype = returns
        return self._functions[name](*arguments)

    def check(self, name: str, *arguments: Any) -> None:
        if status := self.call(name, *arguments):
            raise Failure(self.recent_error() or f"{name} failed with status {status}")

    def text(self, name: str) -> str:
        return (self.call(name, returns=c_char_p) or b"").decode(errors="replace")

    def recent_error(self) -> str:
        return self.text("aclGetRecentErrMsg").strip()


class Call(contextlib.ExitStack):
    """One request. Leaving it frees all that it made."""

    def __init__(self, native: Native, request: Message, shared_file: int) -> None:
        super().__init__()
        self._native = native
        self._request = request
        self._shared_file = shared_file
        self._shared = 0
        self._buffers: list[int] = []
        self._workspace = c_void_p()

    def serve(self) -> Message:
        native, request = self._native, self._request
        native.load(request["libraries"])
        native.recent_error()
        native.set_deterministic(request["deterministic"])
        _force_key(request["tiling_key"] or _INHERITED_KEY)
        if options := request["options"]:
            native.call("OpwrightSetOptions", *(c_uint64(value) if type(value) is int else value for value in options))
        for declared, key, built in request["kernels"]:
            native.call("OpwrightProvideKernel", declared, key is not None, c_uint64(key or 0), built)
        self._upload()
        handlers: dict[str, Callable[[], Message]] = {
            "aclnn": self._aclnn,
            "infer_shapes": lambda: self._on_node("OpwrightInfer", False, False),
            "infer": lambda: self._on_node("OpwrightInfer", True, False),
            "infer_largest": lambda: self._on_node("OpwrightInfer", True, True),
            "tiling": lambda: self._on_node("OpwrightTile", *self._platform()),
            "launch": self._launch,
            "launch_aicpu": self._launch_aicpu,
        }
        answer = handlers[request["do"]]()
        self._download()
        return answer

    def _malloc(self, size: int) -> int:
        pointer = c_void_p()
        if size:
            self._native.check("aclrtMalloc", byref(pointer), c_uint64(size), 0)
            self.callback(self._native.call, "aclrtFree", pointer)
        return pointer.value or 0

    def _copy(self, target: int, source: int, size: int, kind: int) -> None:
        self._native.check("aclrtMemcpy", c_void_p(target), c_uint64(size), c_void_p(source), c_uint64(size), kind)

    def _upload(self) -> None:
        if size := os.fstat(self._shared_file).st_size:
            mapping = self.enter_context(mmap.mmap(self._shared_file, size))
            self._shared = ctypes.addressof(ctypes.c_char.from_buffer(mapping))
        for at, size, _ in self._request["buffers"]:
            self._buffers.append(self._malloc(size))
            self._copy(self._buffers[-1], self._shared + at, size, _HOST_TO_DEVICE)

    def _download(self) -> None:
        for device, (at, size, download) in zip(self._buffers, self._request["buffers"], strict=True):
            if download:
                self._copy(self._shared + at, device, size, _DEVICE_TO_HOST)

    def _create(self, kind: str, *arguments: Any) -> c_void_p:
        noun = kind.removeprefix("acl")
        handle = c_void_p(self._native.call(f"aclCreate{noun}", *arguments, returns=c_void_p))
        if not handle:
            raise Failure(self._native.recent_error() or f"aclCreate{noun} failed")
        self.callback(self._native.call, f"aclDestroy{noun}", handle)
        return handle

    def _tensor(self, tensor: Message) -> c_void_p:
        shape, storage = tensor["shape"], tensor["storage"]
        data = None if tensor["buffer"] is None else self._buffers[tensor["buffer"]] + tensor["start"]
        view = (_array(c_int64, shape), c_uint64(len(shape)), tensor["dtype"], _array(c_int64, tensor["strides"]))
        rest = (c_int64(tensor["offset"]), tensor["format"], _array(c_int64, storage), c_uint64(len(storage)))
        return self._create("aclTensor", *view, *rest, c_void_p(data))

    def _argument(self, kind: str, value: Any) -> Any:
        if value is None:
            return None
        if kind == "aclTensor":
            return self._tensor(value)
        if kind in _ARRAYS:
            return self._create(kind, _array(_ARRAYS[kind], value), c_uint64(len(value)))
        if kind == "aclScalar":
            return self._create(kind, *value)
        return getattr(ctypes, kind)(value)

    def _aclnn(self) -> Message:
        request = self._request
        arguments = [self._argument(kind, value) for kind, value in request["arguments"]]
        answer = self._two_phases(request["name"], arguments)
        if answer["status"] == 0 and request["execute"] and not answer["wanted"]:
            answer["measured"] = [self._measure(request["name"], arguments) for _ in range(request["measure"])]
        return answer

    def _two_phases(self, name: str, arguments: Sequence[Any]) -> Message:
        native, size, executor = self._native, c_uint64(), c_void_p()
        status = native.call(f"{name}GetWorkspaceSize", *arguments, byref(size), byref(executor))
        wanted = self._wanted_kernel() if self._request["options"] else None
        if status or not self._request["execute"]:
            wanted = None
        if status == 0 and self._request["execute"] and not wanted:
            self._workspace = c_void_p(self._malloc(size.value))
            status = native.call(name, self._workspace, size, executor, native.stream)
            status = status or native.call("aclrtSynchronizeStream", native.stream)
        elif status == 0:
            native.call("aclDestroyAclOpExecutor", executor)
        answer = {"status": status, "message": native.recent_error(), "workspace": size.value, "wanted": wanted}
        if self._request["options"]:
            answer |= {"reports": native.text("OpwrightReports"), "fault": native.text("OpwrightFault")}
        return answer

    def _wanted_kernel(self) -> tuple[bytes, int] | None:
        """A kernel that the first phase planned and that is not built yet. The caller builds it, and asks again."""
        key = c_uint64()
        library = self._native.call("OpwrightWantedKernel", byref(key), returns=c_char_p)
        return (library, key.value) if library else None

    def _measure(self, name: str, arguments: Sequence[Any]) -> float:
        """Microseconds between events on either side of one more second phase."""
        native, size, executor = self._native, c_uint64(), c_void_p()
        start, end, milliseconds = c_void_p(), c_void_p(), c_float()
        for event in (start, end):
            native.check("aclrtCreateEvent", byref(event))
            self.callback(native.call, "aclrtDestroyEvent", event)
        native.check(f"{name}GetWorkspaceSize", *arguments, byref(size), byref(executor))
        native.check("aclrtRecordEvent", start, native.stream)
        native.check(name, self._workspace, size, executor, native.stream)
        native.check("aclrtRecordEvent", end, native.stream)
        native.check("aclrtSynchronizeStream", native.stream)
        native.check("aclrtEventElapsedTime", byref(milliseconds), start, end)
        return milliseconds.value * 1000

    def _platform(self) -> tuple[c_uint32, c_uint64]:
        return c_uint32(self._request["cores"]), c_uint64(self._request["ub_bytes"])

    def _describe_node(self) -> None:
        native, request = self._native, self._request
        native.call("OpwrightBeginNode", request["name"].encode())
        for function, tensors in (("OpwrightAddInput", request["inputs"]), ("OpwrightAddOutput", request["outputs"])):
            for tensor in tensors:
                native.call(function, self._argument("aclTensor", tensor))
        for code, data, count in request["attrs"]:
            native.call("OpwrightAddAttr", code, data, c_uint64(count))

    def _on_node(self, function: str, *arguments: Any) -> Message:
        self._describe_node()
        status = self._native.call(function, *arguments)
        return {"status": status, "message": self._native.recent_error(), "result": self._result()}

    def _launch(self) -> Message:
        self._describe_node()
        return self._two_phases("OpwrightLaunch", self._platform()) | {"result": self._result()}

    def _launch_aicpu(self) -> Message:
        self._describe_node()
        for name in self._request["attr_names"]:
            self._native.call("OpwrightNameAttr", name.encode())
        return self._two_phases("OpwrightLaunchAicpu", ())

    def _result(self) -> Any:
        return json.loads(self._native.text("OpwrightAnswer") or "null")


def _exit_with_parent(parent: int) -> None:
    # Native code in an endless loop would never see the pipe close.
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main(requests_pipe: int, answers_pipe: int, shared_file: int, parent: int) -> None:
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
    native, libc = Native(), ctypes.CDLL(None)
    with os.fdopen(requests_pipe, "rb") as requests, os.fdopen(answers_pipe, "wb") as answers:
        while requests.peek(1):
            try:
                with Call(native, pickle.load(requests), shared_file) as call:
                    answer = call.serve()
            except (Failure, OSError) as failure:
                answer = {"failure": str(failure)}
            libc.fflush(None)
            pickle.dump(answer, answers)
            answers.flush()
    if native.stream:
        native.call("aclrtDestroyStream", native.stream)
        native.call("aclrtResetDevice", 0)
        native.call("aclFinalize")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

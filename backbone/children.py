"""A child process for pure work, so that the work holds up no thread of its parent.

The child never sets Django up or opens the database, so it holds no lock that anyone needs.
"""

import gc
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar, cast

from msgspec import Struct, json

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# New objects between collections. A step makes thousands and few cycles, so Python's 700 is waste.
GC_THRESHOLD = 20_000

LOW_PRIORITY = 10  # as a niceness. Any lower, and a busy machine would starve the child.

_of_thread = threading.local()


class ChildLost(Exception):
    """The child was killed. That is no fault of the work, which can be tried again."""


def in_child(
    work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call `work` in this thread's child, or here if it has none. Its module imports no model."""
    child: Child | None = getattr(_of_thread, "child", None)
    return child.call(work, *args, **kwargs) if child else work(*args, **kwargs)


class Child:
    """It starts when it is first needed, and ends when its parent does, however that ends."""

    def __init__(self, niceness: int = 0) -> None:
        self.niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def serving_this_thread(self) -> Iterator[None]:
        _of_thread.child = self
        try:
            yield
        finally:
            _of_thread.child = None
            self.end()

    def call(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """For one thread at a time."""
        if self._process is None or self._process.poll() is not None:
            self.end()
            self._process = self._start()
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(_pickled((work, args, kwargs)))
            self._process.stdin.flush()
            result, fault = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            raise ChildLost from None
        if fault:
            raise fault
        return cast(Result, result)

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as c; c._serve({self.niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )


class _Pickler(pickle.Pickler):
    """Structs travel as the JSON that they are stored in.

    msgspec omits a default only if it is that very object, which a pickled copy is not. The copy
    would be written differently, and so would have another digest.
    """

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Struct):
            return _decoded, (json.encode(value), type(value))
        return NotImplemented


def _decoded(text: bytes, shape: type[Struct]) -> Struct:
    return json.decode(text, type=shape)


def _pickled(value: object) -> bytes:
    _Pickler(written := io.BytesIO()).dump(value)
    return written.getvalue()


def _serve(niceness: int) -> None:
    # A signal to the whole process group is the parent's to answer, once its work is finished.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    gc.set_threshold(GC_THRESHOLD)
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # Anything that a library prints would corrupt the answers.
        while True:
            work, args, kwargs = pickle.load(sys.stdin.buffer)
            if niceness and hasattr(os, "nice"):
                # Only once the work's modules are imported, or a busy machine would take minutes.
                os.nice(niceness)
                niceness = 0
            answers.write(_answer(work, args, kwargs))
            answers.flush()


def _answer(work: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    try:
        return _pickled((work(*args, **kwargs), None))
    except Exception as error:
        # A traceback cannot be pickled, and the log needs it.
        vars(error)["child_traceback"] = traceback.format_tb(error.__traceback__)
        return _pickled((None, error))

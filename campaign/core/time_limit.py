"""Stopping Python code that runs too long, in any thread. A signal reaches only the main one."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `TimeoutError` inside the block if it is still running after this long."""
    thread = ctypes.c_ulong(threading.get_ident())
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, interrupt, [thread, ctypes.py_object(TimeoutError)])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()

"""Stopping a function on any thread, without the signals that pytest-timeout also wants."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")


class _Late(BaseException):
    """No `except Exception` in the function catches it."""


def within(seconds: float, work: Callable[[], _Result]) -> _Result | None:
    """None if the time ran out. A call into compiled code ends before that is noticed."""
    late = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_Late)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, late)
    try:
        try:
            timer.start()
            return work()
        finally:
            # Once the timer has ended, its exception has come or never will.
            timer.cancel()
            timer.join()
    except _Late:
        return None

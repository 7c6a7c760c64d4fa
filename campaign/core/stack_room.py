"""A way round a slowness in how CPython keeps the frames of running functions."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def with_stack_room(function: Callable[P, T]) -> Callable[P, T]:
    """Run a function under one huge frame, which makes a page a sixth quicker.

    CPython keeps frames in small blocks, and maps and unmaps one each time that a call crosses an
    edge, as templates do hundreds of times. A frame of half a megabyte gets a block with as much
    again to spare.
    """

    def roomy(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=70_000)
    return wraps(function)(roomy)

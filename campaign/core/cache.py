"""The cache holds only counts, such as of wrong passwords, so losing Redis must stop nobody."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REST = 5
"""Seconds for which Redis is left alone after a failure, since each one may cost a timeout."""


def _either(method: str) -> Callable[..., Any]:
    def call(self: "RedisOrMemory", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrMemory.down_until:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is down, so this process keeps its own counts: %s", error)
                RedisOrMemory.down_until = time.monotonic() + REST
        return getattr(self.memory, method)(*args, **kwargs)

    return call


class RedisOrMemory(BaseCache):
    """Redis or, while that is down, this process's memory. Limits then hold for each process."""

    down_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
        self.redis = RedisCache(location, params | {"OPTIONS": timeouts})
        self.memory = LocMemCache(location, params)

    add = _either("add")
    get = _either("get")
    set = _either("set")
    incr = _either("incr")
    touch = _either("touch")
    delete = _either("delete")
    clear = _either("clear")

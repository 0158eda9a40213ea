"""The cache that hosts share, which holds counts for rate limits and nothing that must be kept."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 10


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrHostCache", *arguments: Any, **options: Any) -> Any:
        if time.monotonic() >= RedisOrHostCache.next_try:
            try:
                return getattr(RedisCache, name)(self, *arguments, **options)
            except RedisError:
                RedisOrHostCache.next_try = time.monotonic() + REST_SECONDS
                logger.warning("Redis cannot be reached, so this host keeps its own rate limits.")
        return getattr(caches["host"], name)(*arguments, **options)

    return method


class RedisOrHostCache(RedisCache):
    """While Redis is away each host counts alone, so that no page fails and no limit is lifted."""

    next_try = 0.0  # on the class, since Django gives each thread a cache of its own

    add, get, set, touch, incr = map(_forgiving, ("add", "get", "set", "touch", "incr"))
    delete, has_key, clear = map(_forgiving, ("delete", "has_key", "clear"))
    get_many, set_many, delete_many = map(_forgiving, ("get_many", "set_many", "delete_many"))

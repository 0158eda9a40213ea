from benchmarks._services import free_port
from operations.cache import RedisOrHostCache


def test_limits_are_still_counted_while_redis_is_away(settings, monkeypatch):
    monkeypatch.setattr(RedisOrHostCache, "next_try", 0)
    settings.CACHES = settings.CACHES | {"host": settings.CACHES["default"]}
    cache = RedisOrHostCache(f"redis://127.0.0.1:{free_port()}", {})

    assert (cache.add("tries", 1), cache.add("tries", 1), cache.incr("tries")) == (True, False, 2)
    assert cache.get_or_set("tries", 0) == 2

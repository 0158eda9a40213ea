"""Where limits are counted without Redis: in files, which every process shares and a restart keeps."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.cache.backends.filebased import FileBasedCache
from filelock import FileLock


class SharedCache(FileBasedCache):
    _dir: str
    _max_entries: int

    def add(self, *args: Any, **kwargs: Any) -> bool:
        """It serves as a lock and spends one-time codes, so of two callers exactly one must win."""
        with FileLock(Path(self._dir, "lock")):
            return super().add(*args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> int:
        with FileLock(Path(self._dir, "lock")):
            return super().incr(*args, **kwargs)

    def _cull(self) -> None:
        """Only what has expired goes. Otherwise a flood of new counts would push out an account's own."""
        names = self._list_cache_files()  # type: ignore[attr-defined]
        if len(names) >= self._max_entries:
            for name in names:
                with suppress(FileNotFoundError), Path(name).open("rb") as file:
                    self._is_expired(file)  # type: ignore[attr-defined]

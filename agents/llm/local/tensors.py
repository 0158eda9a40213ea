"""The weights in a safetensors file, which is the length of a JSON index, the index, and then the numbers."""

import json
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Number = TypeVar("Number", bound=np.generic)


def read_tensors(path: Path, number: type[Number]) -> dict[str, NDArray[Number]]:
    """Each stays on disk until it is used."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    index = json.loads(data[8:start].tobytes())
    return {
        name: data[start:][slice(*entry["data_offsets"])].view(number).reshape(entry["shape"])
        for name, entry in index.items()
        if name != "__metadata__"
    }

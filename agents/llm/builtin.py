"""The built-in model, SmolLM2-1.7B-Instruct with Flan-T5 as its scales. It sends nothing anywhere."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from agents.llm.local import cache, hub
from agents.llm.local.model import Local
from agents.llm.prompt import Scales

REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
REVISION = "31b70e2e869a7173562077fd711b654946d38674"
FILES = {
    "config.json": (908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
    "tokenizer_config.json": (3_764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
    "tokenizer.json": (2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
    "model.safetensors": (3_422_777_952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
}
CONVERTED_SIZE = 1_015_107_648

SCALES_REPOSITORY = "google/flan-t5-base"
SCALES_REVISION = "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
SCALES_FILES = {
    "spiece.model": (791_656, "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86"),
    "model.safetensors": (990_345_061, "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8"),
}


class BuiltIn(Local):
    def __init__(self) -> None:
        super().__init__(path())

    @property
    def scales(self) -> Scales | None:
        return _Scales() if _has_scales() else None


class _Scales:
    """They are loaded only once a document needs them."""

    def weigh(self, question: str, answers: Sequence[str]) -> list[float]:
        return self._loaded().weigh(question, answers)

    def suggest(self, question: str) -> str:
        return self._loaded().suggest(question)

    def _loaded(self) -> Scales:
        from agents.llm.local import t5

        return t5.load(_scales_folder())


def path() -> Path:
    return cache.folder() / f"SmolLM2-1.7B-Instruct-{REVISION[:8]}.gguf"


def is_ready() -> bool:
    return path().exists() and _has_scales()


def prepare(progress: hub.Progress = lambda done, total: None) -> None:
    """Download and convert the model, carrying on from any earlier try, or raise UnreachableError.

    `progress` keeps being called with every byte done while the model is converted.
    """
    if is_ready():
        return
    from agents.llm.local.convert import convert

    source = path().with_suffix(".source")
    with cache.making(path()):
        # The scales come first, so that a model which can answer has them.
        files = _placed(SCALES_REPOSITORY, SCALES_REVISION, SCALES_FILES, _scales_folder())
        if is_missing := not path().exists():
            files |= _placed(REPOSITORY, REVISION, FILES, source)
        total, before = sum(file.size for file in files.values()), 0
        for target, file in files.items():
            target.parent.mkdir(exist_ok=True)
            hub.download(file, target, lambda done, _: progress(before + done, total), CONVERTED_SIZE)  # noqa: B023
            before += file.size
        if is_missing:
            convert(source, path(), lambda: progress(total, total))
            shutil.rmtree(source)


def _placed(
    repository: str, revision: str, pins: Mapping[str, tuple[int, str]], folder: Path
) -> dict[Path, hub.File]:
    return {folder / name: hub.File(repository, revision, name, *pin) for name, pin in pins.items()}


def _scales_folder() -> Path:
    return cache.folder() / f"flan-t5-base-{SCALES_REVISION[:8]}"


def _has_scales() -> bool:
    return all((_scales_folder() / name).exists() for name in SCALES_FILES)

"""The language models that understanding and judging lean on, when they are installed and sound."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from voicehost.judge.meaning.adapted import Adapted
from voicehost.judge.meaning.cross_encoder import Chances, CrossEncoder
from voicehost.judge.meaning.embedder import Embedder
from voicehost.judge.meaning.files import DamagedModel, ModelFolder, find_model

__all__ = ["Adapted", "Chances", "CrossEncoder", "Embedder", "Meaning", "despite_damage", "load_meaning"]

MODELS = ("minilm", "nli", "judge")

T = TypeVar("T")


class Meaning:
    """It offers all of `MODELS` together, or none. One may turn out to be damaged, so keep no copy."""

    def __init__(self, *folders: ModelFolder) -> None:
        self._folders = dict(zip(MODELS, folders, strict=False))
        self._embedder = Embedder(self._folders["minilm"]) if folders else None
        self._judge = CrossEncoder(self._folders["judge"]) if folders else None
        self._adapted: dict[Path, Adapted] = {}

    @property
    def is_sound(self) -> bool:
        return bool(self._folders) and not any(folder.is_damaged for folder in self._folders.values())

    @property
    def embedder(self) -> Embedder | None:
        return self._embedder if self.is_sound else None

    @property
    def judge(self) -> CrossEncoder | None:
        return self._judge if self.is_sound else None

    def adapted(self, adapter: Path, most_tokens: int) -> Adapted | None:
        if not self.is_sound:
            return None
        return self._adapted.setdefault(adapter, Adapted(self._folders["nli"], adapter, most_tokens))


def load_meaning() -> Meaning:
    """It returns at once: each model is read when it is first used."""
    folders = [folder for folder in map(find_model, MODELS) if folder]
    return Meaning(*folders) if len(folders) == len(MODELS) else Meaning()


def despite_damage(work: Callable[[], T]) -> T:
    """Do work that uses a `Meaning`, and start it again if the models drop out on the way. The fault is logged."""
    with suppress(DamagedModel):
        return work()
    return work()

"""The judge's word on a connection."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Connection:
    got: Literal["right", "wrong", "negative", "unsure"]
    vague: bool = False
    """True but too broad; `got` is then "wrong"."""
    talk: float = 0.0
    """The chance that it was table talk, and no answer. It is 0 when the model was not asked."""
    said_link: bool = False
    """The player's words were essentially the card's own link, so the host need not read it out."""
    why: str = ""
    """For the operator. It may quote the card, so it is never spoken."""
    sureness: float = field(default=1.0, compare=False)
    """Below 1 where the model called it right."""

    @property
    def remarks(self) -> dict[str, object]:
        return {"vague": self.vague, "why": self.why}

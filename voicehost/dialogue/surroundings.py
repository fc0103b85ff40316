"""What a conversation has to work with."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from voicehost.decks.homemade import Homemade
from voicehost.dialogue.evening_secrets import EveningSecrets
from voicehost.dialogue.sitting import Sitting
from voicehost.dialogue.speakers import Speakers
from voicehost.judge.meaning import Meaning
from voicehost.saving.family_file import Memory
from voicehost.settings import Settings
from voicehost.speech.hearing import Recogniser
from voicehost.views.view import Caption

J = TypeVar("J")


@dataclass
class Surroundings:
    meaning: Meaning
    settings: Settings
    report: Callable[[Caption], None]
    live: bool = False
    """There is a microphone, so silence means something."""
    back_shown_on: Literal["console", "terminal", "phone"] | None = None
    """Where a human Moderator can read the back of the card."""
    phone_invitation: Callable[[], str] | None = None
    """The address and code of the phone pages, in a sentence."""
    pronounce: Mapping[str, str] = field(default_factory=dict)
    """How they sound."""
    seconds_after_game: float | None = None
    """How long a finished game stays open for an objection or an undo. None is for as long as the host runs."""
    first_wording: int = 0
    wordings_used: Counter[str] = field(default_factory=Counter)
    sitting: Sitting = field(default_factory=Sitting)
    memory: Memory = field(default_factory=Memory)
    speakers: Speakers = field(default_factory=Speakers)
    secrets: EveningSecrets = field(default_factory=EveningSecrets)
    homemade: Homemade = field(default_factory=Homemade)
    recogniser: Callable[[], Recogniser] | None = None
    """For what is said into a phone."""

    _judges: dict[object, Any] = field(default_factory=dict)

    def judge(self, kind: Callable[[Meaning], J]) -> J:
        """The evening's one judge of that kind, which keeps what it has studied."""
        if kind not in self._judges:
            self._judges[kind] = kind(self.meaning)
        return cast(J, self._judges[kind])

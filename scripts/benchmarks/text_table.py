"""An evening played by lines of text, inside the benchmark's own process."""

from typing import Any

from voicehost.dialogue.evening import Evening
from voicehost.dialogue.loops.loop import Desk
from voicehost.dialogue.loops.text import TextLoop
from voicehost.dialogue.plan import Plan
from voicehost.dialogue.surroundings import Surroundings
from voicehost.judge.meaning import Meaning
from voicehost.saving.match import Match
from voicehost.settings import Settings
from voicehost.views.view import Caption, Request, Update


class TextTable:
    def __init__(self, start: Match | Plan, meaning: Meaning, **around: Any) -> None:
        self.transcript: list[str] = []
        self.lines: list[str] = []
        """All of the host's."""
        self._said: list[str] = []
        desk = Desk()
        desk.screens.append(self)
        self._evening = Evening(Surroundings(meaning, Settings(), desk.show, **around), start)
        self._loop = TextLoop(self._evening, desk, recogniser=None)
        self._loop.guarded(self._evening.conversation.open)
        self.transcript.append(" ".join(self._said))

    @property
    def state(self) -> dict[str, Any]:
        view = self._evening.conversation.view
        return {**vars(view), **view.details}

    @property
    def card(self) -> Any:
        return self._evening.conversation.table.state.card

    def show(self, update: Update) -> None:
        if isinstance(update, Caption) and update.kind == "say":
            self._said.append(update.text)
            self.lines.append(update.text)

    def say(self, line: str) -> str:
        self._said = []
        self._loop.guarded(lambda: self._loop.carry_out(Request(line)))
        self.transcript.append(f"{line} → {' '.join(self._said)}")
        return " ".join(self._said)

    def close(self) -> None:
        self._evening.close()

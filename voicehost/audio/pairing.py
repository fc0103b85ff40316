"""Finding a microphone and a loudspeaker that work, by playing a chime on each output and listening for it.

Nothing else can tell: a jack with nothing in it, or a television that is off, takes sound like any other output.
A speakerphone is taken on trust. It cancels its own chime but hears the television's, so the test would mislead.
"""

import itertools
import logging
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from voicehost.audio.chime import chime, holds_chime
from voicehost.audio.devices import Device, DeviceChoice, is_speakerphone, on_one_card
from voicehost.audio.room import Room
from voicehost.audio.samples import RATE
from voicehost.audio.signals import silence
from voicehost.audio.sound_card import SoundCard, list_devices
from voicehost.errors import UserError

_CHIMES = 3
"""HDMI and Bluetooth may sleep through the first second and a half."""
_TAIL_SECONDS = 0.6
_LOOK_EVERY = RATE // 4

_log = logging.getLogger(__name__)


def open_sound_card(
    microphone: str = "", loudspeaker: str = "", lead_in: float = 0.0, may_be_deaf: bool = False
) -> SoundCard:
    """The names are those in the settings. Where they leave only one pair, or a speakerphone, no chime is played."""
    ear, mouth = DeviceChoice("microphone", microphone), DeviceChoice("loudspeaker", loudspeaker)
    devices = [] if microphone and loudspeaker else list_devices()
    pairs = list(itertools.product(ear.among(devices), mouth.among(devices)))
    if len(pairs) < 2:
        return SoundCard(ear, mouth, lead_in, may_be_deaf)

    def opened(pair: tuple[Device, Device]) -> SoundCard:
        return SoundCard(replace(ear, found=pair[0]), replace(mouth, found=pair[1]), lead_in)

    unheard = []
    for pair in sorted(pairs, key=lambda pair: not is_speakerphone(*pair)):
        with ExitStack() as stack:
            try:
                card = opened(pair)
            except UserError as refusal:
                _log.info("%r with %r won't do: %s", pair[0].name, pair[1].name, refusal)
                continue
            stack.callback(card.close)
            if is_speakerphone(*pair) or _hears_chime(card):
                stack.pop_all()
                return card
        _log.info("%r did not hear a chime on %r.", pair[0].name, pair[1].name)
        unheard.append(pair)
    # A speakerphone may have an adapter's name, so one card is the likeliest pair to have worked unheard.
    pair = max(unheard or pairs, key=lambda pair: on_one_card(*pair))
    card = opened(pair)
    _log.warning(
        "No chime was heard from any loudspeaker, so the host is using %r with the microphone %r. "
        "If that is wrong, turn the loudspeaker on and start again, or name it in the settings.",
        pair[1].name,
        pair[0].name,
    )
    return card


def _hears_chime(room: Room) -> bool:
    for _ in range(_CHIMES):
        room.play(chime())
    heard, looked, ends = silence(0), 0, room.now + _TAIL_SECONDS
    found = False
    # Once found, it still listens out the tail, so that the game does not hear the chime.
    while room.now < ends and not room.fault:
        if room.playing:
            ends = room.now + _TAIL_SECONDS
        if frame := room.read(0.1):
            heard = np.concatenate([heard, frame.heard])
        if not found and len(heard) >= looked + _LOOK_EVERY:
            looked, found = len(heard), holds_chime(heard)
            if found:
                room.stop()
    return found or holds_chime(heard)

"""Plays the effects and the music. With no audio device, they are silent."""

import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from pyglet.media import Player
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from curtainfire.sim.core.sounds import Loop, Music, Sound
from curtainfire.sim.world import World

from ..audio.arrangement import arrange
from ..audio.frame_sounds import FrameSounds
from ..audio.samples import Samples, decoded, synthesised
from ..audio.sound_effects import effects
from ..audio.tunes import TUNES

MAX_VOICES = 128
"""A device has only so many. Past this, the effect that was heard longest ago gives up its own."""


class _Clip(Source):
    """Samples as pyglet reads them. It loops by itself, since a player's looping leaves a gap."""

    def __init__(self, samples: Samples, loop: Loop | None = None) -> None:
        data, rate = samples
        self.audio_format = AudioFormat(data.shape[1], 16, rate)  # type: ignore[assignment]
        start, end = loop or (0, None)
        self._data = data if end is None else data[: round(end * rate)]
        self._again = self._data[round(start * rate) :] if loop else data[:0]
        self._ahead = self._data

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data, width = b"", 2 * self._data.shape[1]
        while len(self._ahead) and (wanted := (num_bytes - len(data)) // width):
            data += self._ahead[:wanted].tobytes()
            self._ahead = self._ahead[wanted:] if wanted < len(self._ahead) else self._again
        return AudioData(data, len(data)) if data else None

    def seek(self, timestamp: float) -> None:
        """Only ever to the start."""
        self._ahead = self._data

    def is_precise(self) -> bool:
        return True


class _Voice(Player):
    """One effect, whose player is reused, since making one is slow."""

    def __init__(self, samples: Samples) -> None:
        super().__init__()
        self.queue(_Clip(samples))
        self.sound(0)  # the first play is slow, so do it now, in silence

    def sound(self, volume: float) -> None:
        self.pause()
        self.seek(0)
        self.volume = volume
        self.play()

    def on_eos(self) -> None:
        self.pause()


class Speaker:
    def __init__(self) -> None:
        self._effects = effects()
        self._frame_sounds: FrameSounds | None = None
        self.tune: Music | None = None
        self._voices: dict[Sound, _Voice] = {
            name: _Voice(synthesised(effect.wave)) for name, effect in self._effects.items()
        }
        self._music = Player()
        self._arranger = ThreadPoolExecutor(1)  # so that no picture waits for a tune
        self._next_tune: Future[Samples] | None = None
        self._music_gain = self._effects_gain = 1.0

    @property
    def playing(self) -> bool:
        return self._music.playing

    def set_volumes(self, music: float, effects: float) -> None:
        """From 0 to 1. They are squared, so that equal steps sound about equal."""
        self._music_gain, self._effects_gain = music**2, effects**2
        self._set_music_volume()

    def sound(self, effect: Sound, volume: float = 1) -> None:
        if self._effects_gain and volume:
            self._voices[effect] = voice = self._voices.pop(effect, None) or self._voice(effect)
            voice.sound(volume * self._effects_gain)

    def follow(self, w: World) -> None:
        """Sound the frame that `w` has just stepped, to its music."""
        if self._frame_sounds is None or self._frame_sounds.world is not w:
            self._frame_sounds = FrameSounds(w, self._effects)
            if self.tune is not None and self.tune.loop is None:
                self.music(None)  # a tune that plays once does so in each run
        self.music(w.engine.soundtrack.music)
        for effect, volume in self._frame_sounds.due().items():
            self.sound(effect, volume)

    def music(self, tune: Music | Sound | None) -> None:
        """Play that tune, or go on with it. A new one starts on a later call, once it is ready."""
        tune = tune if isinstance(tune, Music | None) else Music(tune)
        if tune != self.tune:
            self._change_to(tune)
        if tune is not None and self._next_tune is not None and self._next_tune.done():
            self._music.queue(_Clip(self._next_tune.result(), tune.loop))
            self._next_tune = None
        if self._music.source is not None and not self.playing:
            self._music.play()

    def hush(self) -> None:
        """Pause the music."""
        self._music.pause()

    def close(self) -> None:
        self._arranger.shutdown(cancel_futures=True)
        for player in (self._music, *self._voices.values()):
            player.delete()

    def _change_to(self, tune: Music | None) -> None:
        """A change of volume alone does not start the tune again."""
        old, self.tune = self.tune, tune
        if tune is None or old != tune._replace(volume=old.volume if old else 0):
            if self._next_tune is not None:
                self._next_tune.cancel()
            self._music.delete()
            self._music = Player()
            self._next_tune = tune and self._arranger.submit(_tune_samples, tune.sound)
        self._set_music_volume()

    def _set_music_volume(self) -> None:
        self._music.volume = self._music_gain * (self.tune.volume if self.tune else 0)

    def _voice(self, effect: Sound) -> _Voice:
        if len(self._voices) >= MAX_VOICES:
            self._voices.pop(next(iter(self._voices))).delete()
        if isinstance(effect, str):
            return _Voice(synthesised(self._effects[effect].wave))
        return _Voice(_file_samples(effect.path))


def _tune_samples(tune: Sound) -> Samples:
    return synthesised(arrange(TUNES[tune])) if isinstance(tune, str) else _file_samples(tune.path)


def _file_samples(path: Path) -> Samples:
    """The file was whole when it was named. If it is not now, the game goes on in silence."""
    try:
        return decoded(path)
    except RuntimeError as error:
        warnings.warn(f"cannot play {path}: {error}", stacklevel=1)
        return synthesised(np.zeros(1, np.float32))

"""Plays the effects and the music. With no audio device, they are silent."""

import io
from concurrent.futures import Future, ThreadPoolExecutor

from pyglet.media import Player
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from curtainfire.sim.world import World

from ..audio.arrangement import arrange
from ..audio.frame_sounds import FrameSounds
from ..audio.sound_effects import effects
from ..audio.synth import RATE, Wave, pcm
from ..audio.tunes import TUNES


class _Clip(Source):
    """A wave as pyglet reads it. It loops by itself, since a player's own looping leaves a gap."""

    def __init__(self, wave: Wave, loops: bool = False) -> None:
        self.audio_format = AudioFormat(wave.ndim, 16, RATE)  # type: ignore[assignment]
        self._samples, self._loops = io.BytesIO(pcm(wave)), loops

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data = self._samples.read(num_bytes)
        if self._loops and len(data) < num_bytes:
            self._samples.seek(0)
            data += self._samples.read(num_bytes - len(data))
        return AudioData(data, len(data)) if data else None

    def seek(self, timestamp: float) -> None:
        """Only ever to the start."""
        self._samples.seek(0)

    def is_precise(self) -> bool:
        return True


class _Voice(Player):
    """One effect, whose player is reused, since making one is slow."""

    def __init__(self, wave: Wave) -> None:
        super().__init__()
        self.queue(_Clip(wave))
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
        self.tune = ""
        self._voices = {name: _Voice(effect.wave) for name, effect in self._effects.items()}
        self._music = Player()
        self._arranger = ThreadPoolExecutor(1)  # so that no picture waits for a tune
        self._next_tune: Future[_Clip] | None = None
        self._music_gain = self._effects_gain = 1.0

    @property
    def playing(self) -> bool:
        return self._music.playing

    def set_volumes(self, music: float, effects: float) -> None:
        """From 0 to 1. They are squared, so that equal steps sound about equal."""
        self._music.volume = self._music_gain = music**2
        self._effects_gain = effects**2

    def sound(self, name: str, volume: float = 1) -> None:
        if self._effects_gain:
            self._voices[name].sound(volume * self._effects_gain)

    def follow(self, w: World) -> None:
        """Sound the frame that `w` has just stepped, to the tune of its backdrop."""
        if self._frame_sounds is None or self._frame_sounds.world is not w:
            self._frame_sounds = FrameSounds(w, self._effects)
        self.music(w.backdrop)
        for name, volume in self._frame_sounds.due().items():
            self.sound(name, volume)

    def music(self, tune: str) -> None:
        """Play that tune, or go on with it. A new one starts on a later call, once it is ready."""
        if tune != self.tune:
            self._music.delete()
            self.tune, self._music = tune, Player()
            self._music.volume = self._music_gain
            self._next_tune = self._arranger.submit(lambda: _Clip(arrange(TUNES[tune]), loops=True))
        if self._next_tune is not None and self._next_tune.done():
            self._music.queue(self._next_tune.result())
            self._next_tune = None
        if self._next_tune is None and not self.playing:
            self._music.play()

    def hush(self) -> None:
        """Pause the music."""
        self._music.pause()

    def close(self) -> None:
        self._arranger.shutdown(cancel_futures=True)
        for player in (self._music, *self._voices.values()):
            player.delete()

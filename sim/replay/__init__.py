"""Recording a run, its file, and playing it again."""

from .file import Recorder, Replay, ReplayError

__all__ = ["Recorder", "Replay", "ReplayError"]

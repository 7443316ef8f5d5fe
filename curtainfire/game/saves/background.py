"""Writing files on another thread, so that no frame waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait


class BackgroundWriter:
    """Does its jobs one at a time, in order. An error in one is raised by `busy` or `wait`."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "saving")
        self._jobs: list[Future[object]] = []

    def start(self, job: Callable[[], object]) -> None:
        self._jobs.append(self._thread.submit(job))

    def busy(self) -> bool:
        while self._jobs and self._jobs[0].done():
            self._jobs.pop(0).result()
        return bool(self._jobs)

    def wait(self) -> None:
        wait(self._jobs)
        self.busy()

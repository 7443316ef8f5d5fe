"""The error for a BulletML file that is wrong, whether that shows when it loads or as it runs."""

from curtainfire.sim.core.tracebacks import printable


class BulletMLError(ValueError):
    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        return printable(f"{self.file}{line}: {self.cause}")

"""What the profiling scripts share: timing, options, the table and the JSON."""

import argparse
import json
import os
import platform
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import binding
from rich.console import Console
from rich.table import Table
from rich.text import Text

import curtainfire as cf
from curtainfire.sim.core.files import replacing

Row = dict[str, Any]
"""One line of results. Its first value names it, and is unique in its table."""


class Run(NamedTuple):
    """A measurement: the live bullets and the seconds of each frame."""

    bullets: list[int]
    seconds: list[float]

    @property
    def mean_bullets(self) -> float:
        return sum(self.bullets) / len(self.bullets)

    @property
    def ns_per_bullet(self) -> float:
        return sum(self.seconds) / sum(self.bullets) * 1e9


def play(w: cf.World, controls: Iterable[cf.Controls], frames: int) -> Run:
    """Time whole steps, with the scripts' `fire` calls."""
    run = Run([], [])
    for held in islice(controls, frames):
        start = time.perf_counter()
        w.step(held)
        run.seconds.append(time.perf_counter() - start)
        run.bullets.append(len(w.bullets))
    return run


def parser(doc: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(
        description=doc, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("--json", type=Path, metavar="FILE", help="also save the results here")
    return options


def count(text: str) -> int:
    """An option that is a whole number above 0."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def seconds(action: Callable[[], object], *, repeats: int = 7, at_least: float = 0.01) -> float:
    """The median time of one call. A first call warms up, and quick ones are timed in batches."""
    action()
    calls = 1
    while (first := _batch(action, calls)) * calls < at_least:
        calls *= 4
    return statistics.median([first, *(_batch(action, calls) for _ in range(repeats - 1))])


def _batch(action: Callable[[], object], calls: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        action()
    return (time.perf_counter() - start) / calls


@contextmanager
def native(source: Path, compiler: str, *flags: str) -> Iterator[Path]:
    """A native peer, built in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, source.stem)
        try:
            subprocess.run([compiler, str(source), *flags, "-o", str(program)], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"cannot build {source.name} with {compiler}: {error}") from None
        yield program


def hardware() -> str:
    cpu = f"{platform.machine()} {binding.get_host_cpu_name()}, {os.cpu_count()} cores"
    versions = f"Python {platform.python_version()}, numpy {np.__version__}"
    return f"{cpu}, {platform.system()}; {versions}, numba {numba.__version__}"


def show(title: str, rows: list[Row]) -> None:
    table = Table(title=Text(title), title_justify="left", box=None, header_style="bold")
    names = list(dict.fromkeys(name for row in rows for name in row))
    for name in names:
        words = any(isinstance(row.get(name), str) for row in rows)
        table.add_column(Text(name), justify="left" if words else "right")
    for row in rows:
        table.add_row(*(Text(_cell(row.get(name))) for name in names))
    Console(width=None if Console().is_terminal else 140).print(table, "")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else str(value)


def publish(tables: dict[str, list[Row]], path: Path | None) -> None:
    """Print each table, name the hardware, and save it all to `path` if there is one."""
    for title, rows in tables.items():
        show(title, rows)
    print(hardware())
    if path is not None:
        save(path, {"version": 1, "hardware": hardware(), "tables": tables})


def save(path: Path, results: object) -> None:
    with replacing(path) as file:
        file.write(json.dumps(results).encode())

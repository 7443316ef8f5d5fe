"""`curtainfire profile`. It is tested for what it names and counts, never for how long."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from curtainfire.cli import main

STAGE = """
import curtainfire as cf

@cf.behavior
def sink(b):
    b.vy -= 0.01

def drip(w):
    for _ in range(5):
        w.fire(cf.ring(10), (192, 300), 1, behavior=sink)
        yield 2

@cf.stage
def mine(w):
    print("hello")
    yield w.start(drip(w))
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text(STAGE)


def cli(line):
    return CliRunner().invoke(main, line.split())


def test_it_names_phases_drawing_tasks_and_behaviors():
    report = json.loads(cli("profile my.py --frames 20 --json --trace t.json").stdout)
    assert (report["frames"], report["peak_bullets"]) == (20, 50)
    phases = [phase["name"] for phase in report["phases"]]
    assert {"run tasks", "move hazards"} < set(phases)
    assert phases[-3:] == ["draw list", "paint", "whole frame"]
    runs = {(it["kind"], it["name"]): it["runs"] for it in report["scripts"]}
    assert (runs["behavior", "sink"], runs["task", "drip"]) == (20, 6)
    events = json.loads(Path("t.json").read_bytes())["traceEvents"]
    assert sum(event["name"] == "paint" for event in events) == 20


def test_a_replay_is_timed_to_its_end_and_drawing_can_be_left_out():
    cli("run spiral --frames 30 --save-replay a.replay")
    shown = cli("profile a.replay --no-draw").stdout
    assert "30" in shown.splitlines()[1] and "whole frame" in shown and "paint" not in shown


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("my.py --frames 0", "no frames"),
        ("my.py --scale 0", "scale"),
        ("my.py --stage x", "replay"),
    ],
)
def test_a_mistake_is_named(line, message):
    result = cli(f"profile {line}")
    assert result.exit_code == 2 and message in result.stderr

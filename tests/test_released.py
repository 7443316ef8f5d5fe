"""What 0.1.0 stored opens whole. The files in released/ are as it wrote them: never edit them."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from click.testing import CliRunner

from curtainfire.cli import main
from curtainfire.game.saves.scores import Scores
from curtainfire.game.saves.settings import SettingsStore

RELEASED = Path(__file__).with_name("released") / "0.1.0"
RESULTS = json.loads((RELEASED / "results.json").read_bytes())


@pytest.mark.parametrize("name", RESULTS)
def test_a_released_replay_plays_the_same_run(name):
    result = CliRunner().invoke(main, ["replay", str(RELEASED / name), "--verify", "--json"])
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    assert report["verified"] and report["changes"] == []
    assert {key: report[key] for key in RESULTS[name]} == RESULTS[name]


def test_released_settings_open_whole(home):
    (home / "curtainfire").mkdir(parents=True)
    stored = json.loads(
        Path(shutil.copy(RELEASED / "settings.json", home / "curtainfire")).read_bytes()
    )
    del stored["version"]
    opened = json.loads(json.dumps(asdict(SettingsStore().now)))
    assert {key: opened[key] for key in stored} == stored


def test_released_scores_open_whole(home):
    shutil.copytree(RELEASED / "scores", home / "curtainfire" / "scores")
    found = [(s.board, s.difficulty, s.points, s.reached, s.continues) for s in Scores().all()]
    assert found == [
        ("campaign", "normal", 89540, "Stage 1", 0),
        ("campaign", "normal", 820, "Stage 1", 1),
    ]
    assert {s.rules for s in Scores().all()} == {1}
    assert Scores().table("campaign", "normal") == []

"""`curtainfire check`, as a pattern's author uses it."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from support import points, run

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import bundled
from curtainfire.render.art import theme
from curtainfire.replays import open_replay
from curtainfire.sim.pilot.search import Search
from curtainfire.sim.pilot.trial import Trial
from curtainfire.sim.replay.file import Replay

WALLS = Path(__file__).parents[1] / "stages" / "walls.py"
GALLERY = [name for name, path in bundled().items() if path.parent.name == "gallery"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cli(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def check(spec, *words):
    result = cli("check", spec, "--json", *words)
    facts = json.loads(result.stdout)
    assert result.exit_code == (0 if facts["survived"] else 1)
    return facts


def own(*lines):
    head = ["import random", "import curtainfire as cf", "@cf.stage", "def own(w):"]
    Path("own.py").write_text("\n".join(head + [f"    {line}" for line in lines]))
    return "own.py"


def search(name, clearance=0):
    return Search(Trial(lambda: cf.load(name), 36_000), clearance).run()


@pytest.mark.parametrize("name", ["far_gap", "very_far_gap", "slalom", "knives", "bolt_from_blue"])
def test_a_way_that_takes_hindsight_is_found_and_verifies_unhit(name):
    spec = f"{WALLS}:{name}"
    facts = check(spec, "--clearance", 4, "--save-replay", "way.replay")
    assert facts["survived"] and facts["reruns"] and facts["tightest"]["room"] >= 4
    again = json.loads(cli("replay", "way.replay", "--verify", "--stage", spec, "--json").stdout)
    assert (again["hits"], again["bombs"], again["frames"]) == (0, 0, facts["frames"])
    assert not open_replay(Replay.read("way.replay"), spec).world.invincible


def test_the_clearance_holds_when_measured_from_outside():
    facts = check(f"{WALLS}:slalom", "--clearance", 8.5, "--save-replay", "way.replay")
    timeline, rooms = open_replay(Replay.read("way.replay"), f"{WALLS}:slalom"), []
    for frame in range(facts["frames"]):
        w = timeline.run_to(frame + 1)
        x, y = (points(w.bullets) - w.player.position).T
        rooms.append(np.hypot(x, np.clip(0, y, y + 2)).min(initial=99) - 5 - 2)
    assert min(rooms) >= 8.5
    assert facts["tightest"]["room"] == pytest.approx(min(rooms), abs=0.01)
    assert rooms[facts["tightest"]["frame"]] == pytest.approx(min(rooms), abs=0.001)


def test_a_24_px_gap_does_not_leave_11_px_on_each_side():
    assert not check(f"{WALLS}:far_gap", "--clearance", 11)["survived"]


def test_a_wall_with_no_gap_is_no_way_found_and_never_impossible():
    result = cli("check", f"{WALLS}:no_gap", "--save-replay", "way.replay")
    assert result.exit_code == 1 and "impossible" not in result.output.lower()
    # The wall falls 1.5 px a frame from 448, and comes within 7 px of the floor in this frame.
    assert "No way found" in result.output and "frame 294" in result.output
    assert not Path("way.replay").exists()


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_the_budget_is_kept(budget):
    assert check(f"{WALLS}:no_gap", "--budget", budget)["reruns"] == budget


def test_being_hit_in_the_first_frame_is_no_way_found():
    facts = check(own("w.fire(0, w.player, 0, radius=50, life=1)"), "--plot", "a.png")
    assert (facts["survived"], facts["failed_at"]) == (False, 0)


def test_the_search_gives_the_same_way_every_time():
    first, second = (search(f"{WALLS}:knives", 4).replay.recording for _ in range(2))
    assert first == second


@pytest.mark.parametrize("name", GALLERY)
def test_every_gallery_stage_can_be_dodged(name):
    assert search(name).world.done


def test_storm_can_be_dodged_with_6_px_to_spare():
    outcome = search("storm", 6)
    assert outcome.world.done and min(moment.room for moment in outcome.moments) >= 6
    assert max(moment.bullets for moment in outcome.moments) > 30_000


def test_a_safe_spot_is_found_and_is_safe():
    spot = check(f"{WALLS}:far_gap")["safe_spot"]
    assert not run(cf.load(f"{WALLS}:far_gap").world(player_at=spot), 400).player.hits


def test_an_aimed_shot_leaves_no_safe_spot_although_it_touches_little():
    assert check(f"{WALLS}:sniper")["safe_spot"] is None


def test_a_stage_that_waits_for_its_boss_ends_only_if_the_player_shoots(monkeypatch):
    for module in ("check", "common"):
        monkeypatch.setattr(f"curtainfire.cli.{module}.FRAME_LIMIT", 300)
    spec = own("print('hello')", "yield w.enemy((60, 400), 20).defeated")
    assert check(spec)["stopped_at"] == "the stage ended"
    assert check(spec, "--no-shoot")["stopped_at"] == "the limit of 300 frames"
    assert check(spec, "--frames", 400)["frames"] == 400


def test_a_stage_that_does_not_repeat_itself_is_an_error():
    result = cli(
        "check", own("yield 5", "w.fire(cf.ring(9), (9, 400), 2 + random.SystemRandom().random())")
    )
    assert result.exit_code == 2 and "does not repeat" in result.stderr and "w.rng" in result.stderr


@pytest.mark.parametrize(
    "words", ["--clearance nan", "--clearance -1", "--plot a.jpg", "--frames 999999999"]
)
def test_a_bad_option_is_refused_by_name(words):
    result = cli("check", "ten-dots", *words.split())
    assert result.exit_code == 2 and words.split()[0] in result.stderr


def test_the_plot_shows_danger_when_the_wall_passes():
    check(f"{WALLS}:far_gap", "--plot", "a.png", "--frames", 900)
    danger = np.asarray(Image.open("a.png"))[155:280].astype(int)
    columns = np.flatnonzero((abs(danger - theme.ROSE[:3]).sum(axis=2) < 60).any(axis=0))
    frames = (columns - 76) / (1168 - 76) * 900
    assert frames.min() > 60 and 250 < frames.max() < 330
    assert check("ten-dots", "--plot", "a.png", "--frames", 0)["tightest"] is None


def test_the_plot_writes_japanese_names():
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":lang=zh"]):
        pytest.skip("it needs a font with Chinese letters")
    plots = set()
    for title in ("紅魔", "妖夢"):
        source = f"import curtainfire as cf\ns = cf.stage(title={title!r})(lambda w: None)"
        Path("named.py").write_text(source, encoding="utf-8")
        check("named.py", "--plot", "a.png")
        plots.add(Image.open("a.png").tobytes())
    assert len(plots) == 2


def test_run_with_the_bot_is_mortal_and_replays():
    spec = f"{WALLS}:no_gap"
    facts = json.loads(cli("run", spec, "--bot", "--save-replay", "a.replay", "--json").stdout)
    again = json.loads(cli("replay", "a.replay", "--verify", "--stage", spec, "--json").stdout)
    assert facts["lives_lost"] == 1 and again["digest"] == facts["digest"]

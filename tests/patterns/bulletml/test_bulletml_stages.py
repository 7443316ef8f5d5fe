import json
import subprocess
import sys

import pytest
from barrage import SHOT, change, direction, document, fire, repeat, save, speed, start, wait
from click.testing import CliRunner
from support import close, points, run, world

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import bundled
from curtainfire.sim.core.colors import describe

STILL = speed(0)
STREAM = repeat(999, fire(STILL) + wait(1))


def python(code, folder):
    result = subprocess.run([sys.executable, "-c", code, folder], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_script_ends_after_the_last_wait_and_the_world_after_the_last_bullet(tmp_path):
    w, ends = world(), []

    def twice():
        for _ in range(2):
            yield from cf.bulletml(
                w, save(tmp_path, document(fire(speed(9), wait(999)) + wait(10)))
            )
            ends.append(w.frame)

    w.start(twice())
    assert not run(w, 30).done and ends == [11, 22]
    assert run(w, 50).done


def test_an_emitter_follows_its_enemy_and_ends_with_it_while_its_bullets_go_on(tmp_path):
    w = world()
    boss = w.enemy((100, 300), 5)
    boss.fly(0, 10)
    start(tmp_path, repeat(999, fire(STILL, wait(9) + fire(STILL)) + wait(1)), w=w, at=boss)
    close(points(run(w, 3).bullets), [[100, 300], [110, 300], [120, 300]])
    boss.kill()
    assert len(run(w, 20).bullets) == 6 and w.engine.tasks.count == 0
    assert len(run(start(tmp_path, SHOT, w=w, at=boss), 2).bullets) == 6


def test_cancelling_the_task_stops_only_its_own_emitter(tmp_path):
    w, path = world(), save(tmp_path, document(STREAM))
    first, _ = (w.start(cf.bulletml(w, path, at=(x, 300))) for x in (10, 20))
    run(w, 2)
    first.cancel()
    assert run(w, 2).bullets.x.tolist() == [10, 20, 10, 20, 20, 20]


def test_its_bullets_hit_and_obey_like_any_others(tmp_path):
    w = start(tmp_path, fire(speed(10), wait(40) + SHOT), w=world(), at=(192, 148))
    assert run(w, 12).player.hits > 0
    w.bullets.stop()
    w.cancel()
    assert len(run(w, 50).bullets) == 0


def test_a_steady_turn_ends_on_time_among_other_bullets(tmp_path):
    w = start(tmp_path, fire(direction(0), change("changeDirection", 10, direction(90))))
    own = w.fire(0, (0, 0), 1, turn=1)
    close(run(w, 30).bullets.angle, [30, 0])
    assert len(own) == 1


def test_each_definition_has_its_own_look_unless_one_is_given(tmp_path):
    def looks(**options):
        w = run(start(tmp_path, repeat(2, SHOT * 20), **options), 1)
        return set(zip(w.bullets.look, map(describe, w.bullets.color), strict=True))

    assert len(looks()) == 20
    assert looks(look="orb", color="teal") == {("orb", "teal")}


def test_tools_are_told_the_line_that_fired(tmp_path):
    w, told = start(tmp_path, f"{repeat(3, SHOT)}\n{SHOT}"), []
    w.engine.bullets.on_fire.append(lambda first, stop, source: told.append((stop - first, source)))
    run(w, 1)
    assert told == [
        (3, (str(tmp_path / "barrage.xml"), 1)),
        (1, (str(tmp_path / "barrage.xml"), 2)),
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [("rank", float("nan")), ("rand", 2), ("at", (1,)), ("look", "nope"), ("color", "nope")],
)
def test_a_wrong_argument_is_named_and_changes_nothing(tmp_path, name, value):
    w = world()
    before = w.digest()
    with pytest.raises((ValueError, TypeError), match=name):
        start(tmp_path, SHOT, w=w, **{name: value})
    assert w.digest() == before


def test_as_a_stage_a_file_repeats_and_takes_its_rank_from_the_difficulty(tmp_path):
    stage = cf.load(save(tmp_path, document(fire(speed("$rank / 4")))))
    for difficulty, rank in (("easy", 0.25), ("lunatic", 1)):
        w = run(stage.world(difficulty=difficulty), 150)
        close(w.bullets.speed, [rank / 4] * 3)
        assert not w.done


def test_a_stage_does_not_repeat_while_its_bullets_are_still_to_fire(tmp_path):
    top = fire(STILL, wait(150) + fire(STILL) + "<vanish/>")
    w = cf.load(save(tmp_path, document(top))).world()
    assert [len(run(w, frames).bullets) for frames in (140, 60, 30)] == [1, 1, 2]


@pytest.mark.parametrize(
    "name", [name for name, path in bundled().items() if path.suffix == ".xml"]
)
def test_the_bundled_barrages_fill_the_field(name):
    result = CliRunner().invoke(main, ["run", name, "--frames", "600", "--json"])
    assert json.loads(result.stdout)["peak_bullets"] > 200
    assert cf.load(name).about.endswith(".")


@pytest.mark.parametrize("line", ["<fier/>", wait(3) + wait("1/0")])
def test_a_command_explains_a_bad_file(tmp_path, line):
    result = CliRunner().invoke(main, ["run", str(save(tmp_path, document(f"\n{line}")))])
    assert result.exit_code == 2 and "barrage.xml, line 2: " in result.output


def test_a_python_stage_owns_the_file_beside_it_and_compiles_nothing_late(tmp_path):
    save(tmp_path, document(fire("", wait(2) + SHOT)))
    (tmp_path / "late.py").write_text(
        "import curtainfire as cf\n@cf.stage\ndef late(w):\n"
        "    yield 5\n    yield from cf.bulletml(w, 'barrage.xml')\n"
    )
    code = """
import sys, numba, curtainfire as cf
cf.load("entrance").world().step()
assert not {"lxml", "curtainfire.patterns.bulletml.frame"} & set(sys.modules)
stage = cf.load(sys.argv[1] + "/late.py")
assert [file.name for file in stage.files] == ["late.py", "barrage.xml"]
w = stage.world()
from curtainfire.patterns.bulletml import frame, memory
kernels = frame.run, frame.start_threads, memory.sweep, memory.enlist
loaded = lambda: [len(kernel.signatures) for kernel in kernels]
before = loaded()
for _ in range(20):
    w.step()
w.digest()
assert len(w.bullets) == 2 and loaded() == before
"""
    python(code, tmp_path)


def test_play_refuses_a_folder_with_no_barrage(tmp_path):
    result = CliRunner().invoke(main, ["play", str(tmp_path)])
    assert result.exit_code == 2 and "no .xml file" in result.output


def test_paging_through_a_folder_goes_past_bad_files(tmp_path, window):
    from arcade import key

    from curtainfire.cli.play import barrages_in
    from curtainfire.game.app import open_app
    from curtainfire.game.folder import FolderBrowser
    from curtainfire.game.run import RunPlan

    (tmp_path / "more").mkdir()
    save(tmp_path, document(STREAM), "a.xml")
    save(tmp_path, document("<fier/>"), "B.XML")
    save(tmp_path, document(wait(2) + wait("1/0")), "more/c.xml")
    save(tmp_path, "", "._a.xml")
    plans = [RunPlan(path, name, (path,)) for path, name in barrages_in(tmp_path).items()]

    def press(*symbols):
        for symbol in symbols:
            window.on_key_press(symbol, 0)
        for _ in range(5):
            window.screens[-1].tick()
        window.on_draw()
        return window.screens[-1]

    with open_app(window) as game:
        window.push(FolderBrowser(game, plans).screen())
        assert "B.XML, line 1: unknown element" in press(key.N).problem
        assert "c.xml, line 1: division by zero" in press(key.N).problem
        assert len(press(key.N).world.bullets) == 5
        save(tmp_path, document(SHOT), "more/c.xml")
        assert len(press(key.ESCAPE, key.P).world.bullets) == 1
        assert len(window.screens) == 1

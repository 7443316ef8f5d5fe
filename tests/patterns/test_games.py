"""A file with a `cf.Game`, as the loader and the headless commands see it."""

import json
import shutil

import pytest
from click.testing import CliRunner
from own_game import write_game

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.patterns.loading import bundled_game, load_with_game
from curtainfire.replays import data_folder


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "神社 night")


def command(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def names(stages):
    return [stage.name for stage in stages]


def test_the_file_gives_its_first_stage_with_the_games_ship_scoring_and_stock(game):
    w = cf.load(game).world()
    assert (w.size, w.ship.name, w.player.lives) == ((500, 400), "Miko", 5)
    w.enemy((9, 300), 1).kill()
    assert w.player.score == 2222


def test_cards_are_found_under_the_first_stage_that_plays_them_and_take_its_field(game):
    _, contents = load_with_game(game)
    assert {stage: names(cards) for stage, cards in contents.cards.items()} == {
        "shrine": ["rain"], "lake": ["wheel"], "attic": [], "": ["unused"],
    }  # fmt: skip
    w = cf.load(f"{game}:rain").world()
    assert (w.size, w.backdrop, w.player.power) == ((500, 400), "marsh", 60)


def test_an_extra_stage_has_full_power_however_it_is_started(game):
    assert [cf.load(f"{game}:{it}").world().player.power for it in ("lake", "attic")] == [0, 60]


def test_list_begins_with_the_campaign_in_its_order():
    stages = json.loads(command("list", "--json").stdout)["stages"]
    assert [stage["name"] for stage in stages[:4]] == ["marsh", "abyss", "orrery", "extra"]


def test_cards_that_one_function_makes_each_get_a_name(tmp_path):
    (path := tmp_path / "game.py").write_text("""if True:
        import curtainfire as cf
        def make(n):
            @cf.card(f"Sign {n}", hp=1, seconds=1)
            def sign(w, boss): pass
            return sign
        CARDS = [make(1), make(2)]
        @cf.stage
        def one(w):
            for card in CARDS: yield from card(w)
        GAME = cf.Game("Twins", [one])
    """)
    assert [cf.load(f"{path}:{n}").title for n in ("sign", "sign-2")] == ["Sign 1", "Sign 2"]


def test_a_replay_knows_its_game_stage_and_ship_and_verifies_in_a_copy(game, tmp_path):
    path = tmp_path / "run.replay"
    words = f"{game}:lake", "--ship", "witch", "--bot", "--frames", 200, "--save-replay", path
    assert command("run", *words).exit_code == 0
    replay = cf.Replay.read(path)
    assert (replay.game, replay.stage, replay.ship) == ("Shrine Night", "game.py:lake", "Witch")
    copy = shutil.move(tmp_path / "神社 night", tmp_path / "elsewhere") / "game.py"
    report = json.loads(command("replay", path, "--stage", copy, "--verify", "--json").stdout)
    assert (report["stage"], report["verified"], report["changes"]) == ("lake", True, [])
    assert cf.open_replay(replay, str(copy)).world.ship.name == "Witch"

    unasked = command("replay", path, "--verify")
    assert unasked.exit_code != 0
    assert "in the game Shrine Night" in unasked.output


@pytest.mark.parametrize("words", [["run"], ["check"], ["play"], ["record", "-o", "a.png"]])
def test_an_unknown_ship_is_refused_with_the_choices(game, words):
    result = command(*words, game, "--ship", "Mikko")
    assert result.exit_code != 0
    assert "no ship 'Mikko'; choose one of Miko, Witch" in result.output


def test_data_counts_for_the_fingerprint_and_art_is_only_watched(tmp_path):
    (path := tmp_path / "my.py").write_text("""if True:
        import curtainfire as cf, pathlib
        here = pathlib.Path(__file__).parent
        waves = (here / f"waves{1}.json").read_text()
        art = (here / f"sky{1}.jpg").read_bytes()
        (here / "log.txt").write_text(str(id(here)))
        @cf.stage
        def my(w):
            (here / f"late{1}.csv").read_text()
    """)

    def load(waves, art):
        for name, data in (("waves1.json", waves), ("sky1.jpg", art), ("late1.csv", b"1")):
            (tmp_path / name).write_bytes(data)
        return cf.load(path)

    stage = load(b"[1,\n2]", b"blue")
    stage.world().step()
    assert [file.name for file in stage.files] == ["my.py", "waves1.json", "sky1.jpg", "late1.csv"]
    assert load(b"[1,\r\n2]", b"grey").fingerprint == stage.fingerprint
    assert load(b"[1,\n3]", b"blue").fingerprint != stage.fingerprint


def test_a_bundled_name_plays_in_the_bundled_game_but_a_borrowed_card_comes_alone(tmp_path):
    assert names(bundled_game().campaign) == ["marsh", "abyss", "orrery"]
    assert [len(cards) for cards in bundled_game().cards.values()] == [4, 4, 5, 5, 0]
    assert [cf.load(name).game for name in ("zodiac", "spiral")] == ["Curtainfire", ""]
    (path := tmp_path / "my.py").write_text("import curtainfire as cf\nit = cf.load('zodiac')")
    assert [file.name for file in cf.load(path).files] == ["my.py", "zodiac.py", "_scenery.py"]


def test_each_title_has_a_folder_of_its_own():
    folders = [data_folder(title) for title in ("a/b", "a b", "A b", "..", "博麗", "\ud800")]
    assert len({folder.name.casefold() for folder in folders}) == len(folders)
    assert {folder.parent for folder in folders} == {data_folder() / "games"}


STAGE = cf.stage(lambda w: None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stages": []}, "at least one stage"),
        ({"stages": STAGE}, r"write stages=\[...\]"),
        ({"stages": [print]}, "put @cf.stage above it"),
        ({"title": "x" * 81}, "at most 80"),
        ({"ships": [cf.Ship("A"), cf.Ship("a")]}, "a name of its own"),
        ({"ending": 3}, "cf.Ending"),
        ({"music": "lost.ogg"}, "no such file"),
        ({"font": __file__}, "not a TTF or OTF"),
        ({"scoring": print}, "cf.Scoring"),
    ],
)
def test_a_mistake_in_a_game_is_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        cf.Game(**{"title": "Mine", "stages": [STAGE]} | options)


def test_an_ending_in_words_has_the_last_stages_backdrop():
    stages = [cf.stage(backdrop=name)(lambda w: None) for name in ("marsh", "deep")]
    assert cf.Game("Mine", stages).ending.picture.options["backdrop"] == "deep"

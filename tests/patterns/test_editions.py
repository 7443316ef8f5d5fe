"""A replay plays on the edition of the bundled stages on which it was recorded."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import curtainfire as cf
from curtainfire.patterns.loading import TODAY, bundled, editions, load_from
from curtainfire.replays import changes, find_edition

RELEASES = sorted((Path(__file__).parents[1] / "released").glob("[0-9]*"))
FIRST = TODAY / "editions" / "0.1.0"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_released_fingerprint_is_found(release):
    released = json.loads((release / "fingerprints.json").read_bytes())
    assert released.keys() == bundled(TODAY / "editions" / release.name).keys()
    assert {n: find_edition(n, f)[1].fingerprint for n, f in released.items()} == released


def test_every_edition_has_its_fingerprints_and_is_in_no_list():
    assert sorted(edition.name for edition in editions()[1:]) == [r.name for r in RELEASES]
    assert [path for path in bundled().values() if "editions" in path.parts] == []


def test_names_resolve_within_an_edition_which_keeps_its_own_ship_and_scoring():
    marsh = load_from(FIRST, "marsh")
    assert len(marsh.files) == 5
    assert all(FIRST in file.parents for file in marsh.files)
    assert marsh.options == {"size": (960, 720), "backdrop": "marsh"}


def test_a_users_stage_gets_the_bundled_card_that_it_was_recorded_with(tmp_path, monkeypatch):
    (card := tmp_path / "0.0.1" / "game" / "marsh" / "foxfire.py").parent.mkdir(parents=True)
    card.write_bytes(bundled(FIRST)["foxfire"].read_bytes().replace(b"4.4", b"9.9"))
    monkeypatch.setattr("curtainfire.replays.editions", lambda: [TODAY, tmp_path / "0.0.1"])
    (mine := tmp_path / "my.py").write_text("import curtainfire as cf\nfox = cf.load('foxfire')")
    recorder = cf.Recorder(load_from(tmp_path / "0.0.1", str(mine)))
    for _ in range(150):
        recorder.step()
    replay = recorder.replay()
    timeline = cf.open_replay(replay, str(mine))
    assert (timeline.verify(), changes(replay, timeline.stage)) == (None, [])

    unknown = replace(replay, fingerprint="0" * 32)
    timeline = cf.open_replay(unknown, str(mine))
    assert timeline.verify() and changes(unknown, timeline.stage)

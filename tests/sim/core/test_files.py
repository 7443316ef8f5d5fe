"""What a killed writer leaves behind."""

import os
import subprocess
import sys

from curtainfire.sim.core.files import replacing

WRITER = """
import sys
from curtainfire.sim.core.files import replacing
with replacing(sys.argv[1]) as file:
    file.write(b"new")
    print(flush=True), input()
"""


def test_the_parts_of_dead_writers_are_removed_and_no_other_file(tmp_path):
    def writer(name):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / name], **pipes)
        process.stdout.readline()
        return process

    for name in ("killed", ".film.part"):
        (tmp_path / name).write_text("old")
    with writer("living") as living, writer("killed") as killed:
        killed.kill()
        killed.wait()
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        assert len(list(tmp_path.glob(".curtainfire-*.part"))) == 2
        with replacing(tmp_path / "next") as file:
            file.write(b"new")
        living.communicate(b"\n")
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"killed": "old", ".film.part": "old", "living": "new", "next": "new"}

"""Which files are the user's, wherever Curtainfire is installed."""

import importlib.util
import shutil

from curtainfire.sim.core import tracebacks


def test_in_a_target_folder_only_what_pip_did_not_install_is_a_script(tmp_path):
    copy = tmp_path / "curtainfire/sim/core/tracebacks.py"
    copy.parent.mkdir(parents=True)
    shutil.copy(tracebacks.__file__, copy)
    (tmp_path / "curtainfire/__init__.py").touch()
    (tmp_path / "numpy-2.dist-info").mkdir()
    (tmp_path / "numpy-2.dist-info/RECORD").write_text("numpy/lib/a.py,sha256=x,1\nsix.py,,\n")
    spec = importlib.util.spec_from_file_location("installed", copy)
    spec.loader.exec_module(installed := importlib.util.module_from_spec(spec))
    scripts = ["my.py", "stages/numpy/my.py"]
    others = ["curtainfire/cli/run.py", "curtainfire/pictures.py", "numpy/lib/a.py", "six.py"]
    others.append("env/site-packages/click/core.py")
    assert [n for n in scripts + others if installed.is_script(str(tmp_path / n))] == scripts

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")

# Read once, so that no test finds the public data unless it asks for it.
DATA = os.environ.pop("MATHKG_DATA", "")


@pytest.fixture(scope="session", autouse=True)
def empty_data_folder(tmp_path_factory):
    os.environ["MATHKG_DATA"] = str(tmp_path_factory.mktemp("no-data"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data."""
    if not DATA or not Path(DATA, "tac").is_dir():
        pytest.skip("needs the public data: set MATHKG_DATA to its folder")
    return Path(DATA).resolve()


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory, empty_data_folder):
    """The built-in sample. Copy it before changing it."""
    import kg

    folder = tmp_path_factory.mktemp("sample") / "graph"
    kg.build("sample", folder)
    return folder


@pytest.fixture(scope="session")
def sample_graph(sample_folder):
    import kg

    return kg.open(sample_folder)


@pytest.fixture(scope="session")
def tac_graph(data, tmp_path_factory):
    """The 755 TAC abstracts, built with the data folder's indexes."""
    import kg

    return kg.build("tac", tmp_path_factory.mktemp("tac") / "graph", data=data)


@pytest.fixture(scope="session")
def mathkg():
    """Runs the command in a new process, as a user does."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "kg", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)

    return run

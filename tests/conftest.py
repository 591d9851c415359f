import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")

# Read once, so that no test finds the indexes unless it asks for them.
DATA = os.environ.pop("MATHKG_DATA", "")


@pytest.fixture(scope="session", autouse=True)
def empty_data_folder(tmp_path_factory):
    os.environ["MATHKG_DATA"] = str(tmp_path_factory.mktemp("no-data"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data."""
    if not DATA or not Path(DATA, "tac").is_dir():
        pytest.skip("needs the public data: set MATHKG_DATA to its folder")
    return Path(DATA).resolve()

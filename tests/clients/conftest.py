"""The programs that .ci/clients installs."""

import os
from pathlib import Path

import pytest

from tests.report.awkward import build_awkward


@pytest.fixture(scope="session")
def installed():
    folder = Path(__file__).parents[2] / ".venv-clients"
    assert folder.is_dir(), "Run these tests with .ci/clients, which installs what they need."
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "NODE_PATH", str(folder / "node/node_modules"))
        yield folder


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    return build_awkward(tmp_path_factory.mktemp("awkward"))

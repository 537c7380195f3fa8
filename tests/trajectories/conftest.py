from functools import partial

import pytest

from tipo_vlm.trajectories import Store
from tipo_vlm.trajectories.importers import import_recordings, pool


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """A busy machine must not decide whether a test starts processes."""
    monkeypatch.setattr(pool, "WORTH_SECONDS", float("inf"))


@pytest.fixture
def store(workspace):
    return Store(workspace)


@pytest.fixture
def take(store):
    """Import into the shared store, without OCR."""
    return partial(import_recordings, store, ocr=False)

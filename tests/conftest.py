from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("kindof", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("kindof")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout, which users do not have."""
    path = Path(__file__).parents[2] / "shared"
    if not (path / "formats").is_dir():
        pytest.skip("../shared is absent")
    return path


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KINDOF_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield

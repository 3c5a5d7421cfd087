import pytest

from tests.support.subjects import open_memory


@pytest.fixture(params=["words", "model"])
def memory(request, profile):
    with open_memory(profile, model=request.param == "model") as opened:
        if request.param == "model" and opened.model.download().state != "ready":
            pytest.skip("the embedding model cannot be downloaded here")
        yield opened

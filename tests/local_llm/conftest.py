import pytest


@pytest.fixture(scope="session")
def local_model():
    """The base URL of the real model."""
    from local_llm.server import serve

    with serve() as url:
        yield url

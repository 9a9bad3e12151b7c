import pytest


@pytest.fixture
def other_engine(engine):
    return {"prolog": "asp", "asp": "prolog"}[engine]

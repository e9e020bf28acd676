import pytest

from app.storage.database import open_database
from app.storage.store import Store


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    return request.param


@pytest.fixture
def engine(configure):
    settings = configure()
    settings.made_data_folder()
    engine = open_database(settings.database)
    yield engine
    engine.dispose()


@pytest.fixture
def store(engine):
    return Store(engine)

import os
from unittest import mock

import pytest

from frpxl.estimates import databases
from tests.hosts.office import Office


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def served_databases(office, published):
    with mock.patch.dict(os.environ, FRPXL_HOME=str(office.home)):
        assert databases.download() == []

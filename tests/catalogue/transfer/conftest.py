import pytest

from catalogue.transfer.read import source
from tests.catalogue.transfer.support import read_workbook_here


@pytest.fixture
def workbooks_in_this_process(monkeypatch):
    monkeypatch.setattr(source, "read_workbook", read_workbook_here)

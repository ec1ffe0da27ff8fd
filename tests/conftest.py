import os

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.hosting.ready import ReadySites
from tests.hosting.site import Site, new_database
from tests.support import PASSWORD, client_for

DATABASE_FIXTURES = {"db", "transactional_db", "site", "ready_sites", "server"}
# These are about reading files, rules or wording, and their queries have other tests. To keep
# CI short, it runs them on SQLite alone. `.ci/with-postgres make test-quick` includes them.
SAME_ON_EVERY_DATABASE = (
    "tests/catalogue/test_calculator.py",
    "tests/catalogue/test_counting.py",
    "tests/catalogue/test_life.py",
    "tests/catalogue/transfer/test_any_sheet.py",
    "tests/catalogue/transfer/test_misreads.py",
    "tests/catalogue/transfer/test_questions.py",
    "tests/catalogue/transfer/test_refusals.py",
    "tests/catalogue/transfer/test_samples.py",
    "tests/catalogue/transfer/test_text_files.py",
    "tests/catalogue/transfer/test_workbooks.py",
    "tests/mastermind/test_secrecy.py",
    "tests/mastermind/views/test_hints.py",
    "tests/mastermind/views/test_real_board.py",
    "tests/routes/test_isolation.py",
)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolate(settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("media")
    yield
    # A request leaves its language active in the thread.
    translation.deactivate()


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("owner", password=PASSWORD)


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("stranger", password=PASSWORD)


@pytest.fixture
def guest(django_user_model):
    return django_user_model.objects.create_guest()


@pytest.fixture
def user_client(user) -> Client:
    return client_for(user)


@pytest.fixture
def stranger_client(stranger) -> Client:
    return client_for(stranger)


@pytest.fixture
def guest_client(guest) -> Client:
    return client_for(guest)


@pytest.fixture
def site(tmp_path):
    """A whole site that was never started, for commands and servers of its own."""
    return Site(tmp_path / "data", DATABASE_URL=new_database())


@pytest.fixture(scope="session")
def ready_sites(tmp_path_factory, worker_id):
    run_folder = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        run_folder = run_folder.parent
    return ReadySites(run_folder)


@pytest.fixture
def ready_site(ready_sites, tmp_path):
    """Like `site`, but quick to start, since its tables and static files are there already."""
    return ready_sites.new(tmp_path / "data")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what is worth running again on PostgreSQL, and what is slow to start."""
    for item in items:
        fixtures = set(item.fixturenames)
        uses_one = item.get_closest_marker("django_db") or fixtures & DATABASE_FIXTURES
        is_exempt = "browser" in fixtures or item.nodeid.startswith(SAME_ON_EVERY_DATABASE)
        if uses_one and not is_exempt:
            item.add_marker("database")
        if fixtures & {"site", "ready_sites", "server"}:
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there would hide a test that never runs."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[2]}"
    return report

import pytest
from django.core.management import call_command

from catalogue import samples
from catalogue.models import Collection, Photo, Puzzle
from tests.catalogue.pages import url
from tests.catalogue.pictures import stored_files
from tests.support import confirm, submit

pytestmark = pytest.mark.django_db


def test_the_sample_is_public_marked_and_made_once(client):
    sample = samples.create()
    assert samples.create() == sample
    assert "Sample collection" in client.get(url("index")).text
    assert "This is a sample" in client.get(url("shared", sample)).text
    assert (sample.owner.has_usable_password(), sample.owner.email) == (False, "")
    assert Photo.objects.exists()
    for puzzle in Puzzle.objects.all():
        assert client.get(url("puzzle", puzzle)).status_code == 200


def test_an_admin_removes_it_from_its_page(admin_client):
    question = submit(admin_client, url("shared", samples.create()), action=url("remove_sample"))
    confirm(admin_client, question)
    assert (Collection.objects.count(), Puzzle.objects.count()) == (0, 0)


def test_the_command_removes_it_and_spares_a_namesake(
    django_user_model, django_capture_on_commit_callbacks
):
    namesake = django_user_model.objects.create_user("Sample")
    own = namesake.puzzles.create()
    samples.create()
    with django_capture_on_commit_callbacks(execute=True):
        call_command("remove_sample")
    assert list(django_user_model.objects.all()) == [namesake]
    assert (list(Puzzle.objects.all()), stored_files()) == ([own], [])

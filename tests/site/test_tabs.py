import re

import pytest
from django.urls import reverse

from catalogue import samples

pytestmark = pytest.mark.django_db


def marked_tabs(client, path):
    tabs = re.search(r'<nav class="tabs".*?</nav>', client.get(path).text, re.DOTALL)[0]
    return re.findall(r'aria-current="(\w+)">([^<]+)', tabs)


@pytest.mark.parametrize(
    ("path", "mark"),
    [
        ("/catalogue/solve/", ("page", "Calculator")),
        ("/catalogue/puzzles/add/", ("true", "My puzzles")),
        ("/mastermind/history/", ("page", "Games")),
        ("/mastermind/example/", ("true", "Play")),
        ("/memori/progress/", ("page", "Progress")),
    ],
)
def test_a_page_marks_its_own_tab_or_the_one_that_leads_to_it(user_client, path, mark):
    assert marked_tabs(user_client, path) == [mark]


def test_someone_elses_collection_lies_under_explore(user_client):
    sample = samples.create()
    address = sample.get_absolute_url()
    for path in address, f"{address}statistics/", sample.owner.puzzles.first().get_absolute_url():
        assert marked_tabs(user_client, path) == [("true", "Explore")]


def test_counting_from_a_photo_lies_under_the_calculator(client, user_client):
    for visitor in client, user_client:
        assert marked_tabs(visitor, reverse("catalogue:count")) == [("true", "Calculator")]

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from config.hosting import tidying
from config.kit.models import Submission

pytestmark = pytest.mark.django_db


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_of_several_workers_one_tidies_each_hour(monkeypatch):
    rounds = []
    monkeypatch.setattr(tidying, "tidy", lambda: rounds.append("tidied"))
    for days in (0, 0, 0, 1, 1):
        with days_later(days):
            tidying.HourlyTidier()()
    assert len(rounds) == 2


@pytest.mark.slow
def test_the_reply_to_a_form_is_kept_only_for_a_while(client):
    client.post("/mastermind/games/", {"form_token": "once"})
    tidying.tidy()
    assert Submission.objects.count() == 1
    with days_later(3):
        tidying.tidy()
    assert not Submission.objects.exists()

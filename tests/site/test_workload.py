import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.http import HttpResponse

from config.kit.workload import Gate, heavy_work, import_work, limit_requests_at_work, photo_work
from tests.hosting.site import wait_until


def test_a_gate_admits_in_order_of_arrival():
    gate, order = Gate(1), []

    def go_through(number):
        with gate.held(), gate.held():
            order.append(number)

    with ThreadPoolExecutor(5) as pool:
        with gate.held():
            for number in range(5):
                pool.submit(go_through, number)
                assert wait_until(lambda count=number + 1: len(gate._waiting) == count)
            assert order == []
        go_through("newcomer")
    assert order == [0, 1, 2, 3, 4, "newcomer"]


@pytest.mark.parametrize("work", [heavy_work, photo_work, import_work])
def test_heavy_requests_go_one_by_one_and_leave_their_places_to_others(work):
    many, finish = 2 * settings.REQUESTS_AT_ONCE, threading.Event()
    arrived, working = [], []

    def heavy(request):
        arrived.append(request)
        with work():
            working.append(request)
            finish.wait(60)
        return HttpResponse()

    with ThreadPoolExecutor(many + 1) as pool:
        try:
            answers = pool.map(limit_requests_at_work(heavy), range(many))
            assert wait_until(lambda: len(arrived) == many and working, seconds=20)
            assert pool.submit(limit_requests_at_work(HttpResponse), "").result(20)
            assert len(working) == 1
        finally:
            finish.set()
    assert len(list(answers)) == many

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.kit.workload import heavy_work, import_work, photo_work

KINDS = [heavy_work, photo_work, import_work]


def go_through(work):
    with work(), work():
        return threading.get_ident()


@pytest.mark.parametrize("work", KINDS)
def test_slow_work_waits_only_for_its_own_kind(work):
    usual = sys.getswitchinterval()
    with ThreadPoolExecutor(len(KINDS)) as pool:
        with work():
            others = {kind: pool.submit(go_through, kind) for kind in KINDS}
            same = others.pop(work)
            assert all(other.result(20) for other in others.values())
            with pytest.raises(TimeoutError):
                same.result(0.1)
            assert sys.getswitchinterval() < usual
        assert same.result(20)
    assert sys.getswitchinterval() == pytest.approx(usual)

"""Five class games of 40 pupils at once, from one address, against a real `serve` on SQLite."""

import json
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

from tests.benchmarks.report import figure, heading
from tests.hosting.site import Site
from tests.hosting.visitor import Visitor

ROOMS = 5
PUPILS = 40
LENGTHS = range(3, 7)
# As the pages do.
POLL_SECONDS = 1
LONGEST_RUN_SECONDS = 180
HTMX = {"HX-Request": "true"}


def found(pattern, text):
    return unescape(re.search(pattern, text)[1])


class Device(Visitor):
    def __init__(self, port):
        super().__init__(port)
        self.statuses, self.deadline = [], time.monotonic() + LONGEST_RUN_SECONDS

    def request(self, *arguments):
        assert time.monotonic() < self.deadline
        answer = super().request(*arguments)
        self.statuses.append(answer.status)
        return answer

    def await_news(self, page):
        """Polls as the page says to, until there is some."""
        address = found(r'hx-get="([^"]+)"', page)
        while True:
            time.sleep(max(0, self.next_poll - time.monotonic()))
            self.next_poll = time.monotonic() + POLL_SECONDS
            if (answer := self.get(address, HTMX)).status != 204:
                return answer


class Teacher(Device):
    def open(self):
        lengths = {"from_length": LENGTHS[0], "to_length": LENGTHS[-1]}
        data = {"name": "Teacher", "is_class": "yes", "level": 2, **lengths}
        self.room = self.post("/memori/games/", data).headers["Location"]
        self.code = found(r'id="join-code">([^<]+)', self.get(self.room).text)
        self.started = []

    def teach(self):
        """On the projector: closes each round once all have answered, and starts the next."""
        self.next_poll = time.monotonic() + POLL_SECONDS
        time.sleep(2 * POLL_SECONDS)
        for number in range(len(LENGTHS)):
            self.started.append(time.monotonic())
            page = self.advance(2 * number)
            while f"Answers: {PUPILS} of" not in page:
                page = self.await_news(page).text
            self.advance(2 * number + 1)
            time.sleep(3 * POLL_SECONDS)
        self.advance(2 * len(LENGTHS))

    def advance(self, step):
        answer = self.post(f"{self.room}advance/", {"step": step, "projector": "yes"})
        return self.get(answer.headers["Location"]).text


class Pupil(Device):
    def join(self, teacher, seed):
        self.teacher, self.random = teacher, random.Random(seed)
        room = self.post("/memori/join/", {"code": teacher.code}).headers["Location"]
        self.post(room, {"name": f"Pupil {seed}"})
        self.game = self.get(room).headers["Location"]
        self.page = self.get(self.game).text
        self.delays, self.acknowledged = [], set()

    def play(self):
        self.next_poll = time.monotonic() + self.random.uniform(0, POLL_SECONDS)
        page = self.page
        while "HX-Redirect" not in (news := self.await_news(page)).headers:
            page = news.text
            if 'id="show"' in page:
                self.delays.append(time.monotonic() - self.teacher.started[-1])
                page = self.play_round(page)

    def play_round(self, page):
        turn = int(found(r'data-turn="(\d+)"', page))
        self.go_on_polling(page, self.random.uniform(0.3, 2))
        page = self.post(f"{self.game}show/", {"turn": turn}, HTMX).text
        letters = "".join(json.loads(found(r'data-letters="([^"]+)"', page)))
        self.go_on_polling(page, len(letters) / 2 + self.random.uniform(1, 3))
        typed = letters if self.random.random() < 0.7 else letters[::-1]
        answer = self.post(f"{self.game}answer/", {"turn": turn + 1, "answer": typed}, HTMX)
        if answer.status == 200:
            self.acknowledged.add((int(self.game.split("/")[-2]), typed))
        return answer.text

    def go_on_polling(self, page, seconds):
        """A page polls while its pupil watches and types, too."""
        end = time.monotonic() + seconds
        while self.next_poll < end:
            time.sleep(max(0, self.next_poll - time.monotonic()))
            self.next_poll = time.monotonic() + POLL_SECONDS
            self.get(found(r'hx-get="([^"]+)"', page), HTMX)
        time.sleep(max(0, end - time.monotonic()))


def play_classes(port):
    teachers = [Teacher(port) for _ in range(ROOMS)]
    pupils = [Pupil(port) for _ in range(ROOMS * PUPILS)]
    for teacher in teachers:
        teacher.open()
    with ThreadPoolExecutor(len(pupils) + ROOMS) as pool:
        list(pool.map(lambda n: pupils[n].join(teachers[n % ROOMS], n), range(len(pupils))))
        # The server may have dropped those that were idle meanwhile. A browser would reconnect.
        for device in teachers + pupils:
            device.connection.close()
        work = [teacher.teach for teacher in teachers] + [pupil.play for pupil in pupils]
        for running in [pool.submit(each) for each in work]:
            running.result()
    return teachers, pupils


def main():
    heading(f"{ROOMS} class games of {PUPILS} pupils at once, on SQLite with 2 workers")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "data"))
        with site.serving(workers=2) as server:
            teachers, pupils = play_classes(server.port)
        rows = [row["fields"] for row in json.loads(site.run("dumpdata", "memori.Round"))]
    stored = {(row["game"], row["answer"]) for row in rows}
    kept = sum(len(pupil.acknowledged & stored) for pupil in pupils)
    statuses = [status for device in teachers + pupils for status in device.statuses]
    delays = [delay for pupil in pupils for delay in pupil.delays]
    figure("Requests", len(statuses))
    figure("Answers of 400 and up", sum(status >= 400 for status in statuses), at_most=0)
    figure("Pupils’ answers stored", kept)
    figure("Pupils’ answers lost", len(pupils) * len(LENGTHS) - kept, at_most=0)
    figure("From the host’s tap to a pupil’s screen: median", statistics.median(delays), "s")
    figure("From the host’s tap to a pupil’s screen: worst", max(delays), "s", at_most=2)


if __name__ == "__main__":
    main()

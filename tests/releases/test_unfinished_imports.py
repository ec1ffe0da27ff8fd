"""Imports as release 2 stored them half-way, which must open and go on."""

import json

import pytest

from catalogue.transfer.models import Import, Phase
from tests.catalogue.transfer.support import press, puzzles_of

LAYOUT = {
    "columns": [
        {
            "name": "Title",
            "target": "title",
            "unit": "",
            "habits": [],
            "samples": ["The Sea"],
            "chosen": "",
        },
        {
            "name": "Time",
            "target": "seconds",
            "unit": "",
            "habits": ["three_part_time"],
            "samples": ["1:02:05"],
            "chosen": "",
        },
    ],
    "found": {"encoding": "ascii", "sheet": "", "header_line": 1},
    "sheets": [],
    "notices": [["total_row", 4, "", "Total", ""]],
    "photo_folder": None,
    "settings": {},
}
SEA = "6e0bd3f2-52c1-5d0e-8a55-0c4c7f1d2a10"
ROWS = [[2, ["The Sea", "1:02:05"]], [3, ["The Sea", "0:58:00"]]]
BUTTONS = {
    Phase.MAPPING: ["#preview", "#confirm"],
    Phase.PLANNING: ["#continue", "#confirm", "#confirm"],
    Phase.PREVIEW: ["#confirm", "#confirm"],
}


@pytest.mark.parametrize("phase", BUTTONS)
def test_an_unfinished_import_goes_on(phase, user, user_client):
    job = Import.objects.create(
        owner=user, name="log.csv", phase=phase, saved_layout=LAYOUT, goal=1
    )
    job.batches.create(number=0, entries=json.dumps([[SEA, "solve_log", 2, ROWS, False]]))
    if phase == Phase.PREVIEW:
        job.staged.create(uuid=SEA, line=2, title="The Sea", title_key="the sea")
        Import.objects.update(added=1)
    page = user_client.get(job.get_absolute_url(), follow=True)
    for button in BUTTONS[phase]:
        page = press(user_client, page, button)
    [puzzle] = puzzles_of(user)
    assert (puzzle["id"], [solve["seconds"] for solve in puzzle["solves"]]) == (SEA, [3725, 3480])
    # A preview staged before the upgrade is worked out again, so no outdated key is copied.
    assert user.puzzles.get().title_key == "sea"

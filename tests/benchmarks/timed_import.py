"""Times `import_puzzles` on a file, in whichever version of the site runs this script."""

import io
import json
import sys
import time

from django.contrib.auth import get_user_model
from django.core.management import call_command

from tests.benchmarks.scratch import set_up_site


def main(path, count):
    """The first import also loads the libraries, as each run of the command does."""
    set_up_site()
    owner = get_user_model().objects.create(username="collector")
    started = time.perf_counter()
    call_command("import_puzzles", path, "--user", owner.username, stdout=io.StringIO())
    seconds = time.perf_counter() - started
    assert owner.puzzles.count() == int(count)
    print(json.dumps({f"{int(count):,} rows": seconds * 1000}))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Sites that skip their first start, which takes many seconds, by copying one that has had it."""

import shutil

from django.core.files import locks

from tests.hosting.site import Site, new_database


class ReadySites:
    """The original is made once, in a folder that all of pytest's workers share."""

    def __init__(self, shared_folder):
        self.original = shared_folder / "original-site"
        url_file = shared_folder / "original-site.url"
        with (shared_folder / "original-site.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not url_file.exists():
                url = new_database()
                with Site(self.original, DATABASE_URL=url).serving() as server:
                    # A clean stop closes the connections, and PostgreSQL copies only without any.
                    server.process.terminate()
                    server.process.wait()
                url_file.write_text(url)
        self.database_url = url_file.read_text()

    def new(self, folder, **variables):
        """An empty site. It has a migrated database of its own, unless DATABASE_URL names one."""
        shutil.copytree(self.original / "static", folder / "static")
        if "DATABASE_URL" not in variables:
            variables["DATABASE_URL"] = new_database(copy_of=self.database_url)
            for file in self.original.glob("db.sqlite3*"):
                shutil.copy(file, folder)
        return Site(folder, **variables)

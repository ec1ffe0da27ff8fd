"""What people do on a running site, by the addresses and fields that release 1 published."""

import io
import re
from urllib.parse import urljoin, urlsplit

from PIL import Image

MOST_STEPS = 30


def photo(colour="teal", kind="JPEG"):
    buffer = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(buffer, kind)
    return buffer.getvalue()


def photos_on(page):
    return sorted(set(re.findall(r"/catalogue/photos/\d+\.jpg", page.text)))


def start_import(visitor, name, content):
    answer = visitor.upload("/catalogue/import/", "file", name, content)
    return re.match(r"/catalogue/import/\d+/", answer.headers["Location"])[0]


def advance_import(visitor, job, *, until="undo"):
    """Presses the main button of each page, up to the one that offers `until`."""
    for _ in range(MOST_STEPS):
        page = visitor.follow(visitor.get(job))
        assert page.status == 200, page.path
        if f"{job}{until}/" in page.text:
            return
        if page.path.endswith("/columns/"):
            visitor.post(page.path, page.hidden_fields | _selected(page))
        elif f"{job}confirm/" in page.text:
            visitor.post(f"{job}confirm/", {"turn": page.hidden_fields["turn"]})
        else:
            visitor.post(f"{job}step/")
    raise AssertionError(f"{job} never offers {until}")


def _selected(page):
    chosen, name = {}, None
    for element, attributes in page.tags:
        if element == "select":
            name = attributes["name"]
        elif element == "option" and "selected" in attributes:
            chosen[name] = attributes["value"]
    return chosen


def open_room(visitor, name):
    """Gives the room's address."""
    started = visitor.follow(visitor.post("/memori/games/", {"company": "room", "name": name}))
    return re.search(r"/memori/rooms/[\w-]+/", started.path + started.text)[0]


def walk(visitor, *starts):
    """Follows one link of each shape. Gives the status of each address."""
    waiting, shapes, statuses = list(starts), set(), {}
    while waiting:
        path = waiting.pop(0)
        parts = urlsplit(path)
        shape = re.sub(r"\d+", "0", parts.path), bool(parts.query)
        if path in statuses or (shape in shapes and path not in starts):
            continue
        shapes.add(shape)
        page = visitor.follow(visitor.get(path))
        statuses[path] = page.status
        if page.headers.get("Content-Type", "").startswith("text/html"):
            links = (tag.get("href") or tag.get("src") or "" for _, tag in page.tags)
            links = (urljoin(page.path, link).partition("#")[0] for link in links)
            waiting += [link for link in links if link.startswith("/")]
    return statuses


def failures(statuses):
    return {path: status for path, status in statuses.items() if status != 200}

"""What people do on a running site, by its public URLs and form fields."""

import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from tests.catalogue.pictures import barcode_photo, upload
from tests.hosting.player import HTMX
from tests.hosting.visitor import PASSWORD

SAMPLES = Path(__file__).parents[1] / "catalogue/transfer/samples"
MOST_STEPS = 30


def photo(colour="teal", kind="JPEG"):
    return upload(colour, kind=kind).read()


def photos_on(page):
    return sorted(set(re.findall(r"/catalogue/photos/\d+\.jpg", page.text)))


def start_import(visitor, name, content):
    answer = visitor.upload("/catalogue/import/", "file", name, content)
    return re.match(r"/catalogue/import/\d+/", answer.headers["Location"])[0]


def advance_import(visitor, job, *, until="undo", most_steps=MOST_STEPS):
    """Presses the main button of each page, up to the one that offers `until`."""
    for _ in range(most_steps):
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


def use_every_part(visitor):
    """Gives each library some work, then follows every kind of link."""
    visitor.sign_up("owner")
    puzzle = visitor.add_puzzle("Harbour")
    for colour, kind in {"red": "JPEG", "tan": "PNG", "teal": "WEBP", "navy": "HEIF"}.items():
        page = visitor.add_photo(puzzle, photo(colour, kind))
    assert len(photos_on(page)) == 4
    box = barcode_photo("4005556198368").read()
    assert "4005556198368" in visitor.upload("/catalogue/barcode/", "photo", "box", box).location
    assert "27 columns" in visitor.get("/catalogue/count/?stored=sample").text

    files = {name: (SAMPLES / name).read_bytes() for name in ("excel-french.csv", "workbook.xlsx")}
    files["dates.csv"] = "Title,Purchase date\nForÃªt,3 mars 2024\n".encode()
    files["puzzles.json"] = b'{"puzzles": [{"title": "Windmill"}]}'
    for name, content in files.items():
        advance_import(visitor, start_import(visitor, name, content))
    assert re.search("Forêt.*2024-03-03", visitor.get("/catalogue/export/puzzles.csv").text)

    game = visitor.post("/mastermind/games/").location
    assert visitor.post(f"{game}hints/", {"turn": 0, "suggest": 1}, HTMX).status == 200
    assert visitor.post(f"{game}moves/", {"turn": 0, "guess": "0123"}, HTMX).status == 200
    starts = ["/", puzzle, game, open_room(visitor, "Annabel")]
    broken = failures(walk(visitor, *starts))
    assert not broken, broken

    visitor.cookies.clear()
    assert "Se connecter" in visitor.get("/", {"Accept-Language": "fr"}).text
    assert visitor.follow(visitor.get("/admin/")).status == 200
    login = {"login": "owner", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert visitor.post("/accounts/login/", login).location == "/"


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

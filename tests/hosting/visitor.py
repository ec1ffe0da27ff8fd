"""A visitor of a running site, with cookies and one kept-alive connection."""

import http.client
import ssl
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode

PASSWORD = "seven-blue-pegs"
BOUNDARY = "between-the-parts"


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    path: str

    @property
    def text(self):
        return self.body.decode()

    @property
    def location(self):
        return self.headers["Location"]

    @property
    def tags(self):
        """The name and the attributes of each element."""
        tags, parser = [], HTMLParser()
        parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
        parser.feed(self.text)
        return tags

    @property
    def hidden_fields(self):
        fields = (tag for _, tag in self.tags if tag.get("type") == "hidden" and "name" in tag)
        return {field["name"]: field.get("value", "") for field in fields}


def multipart(field, name, content):
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"'
    return f"{head}\r\n\r\n".encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()


class Visitor:
    def __init__(self, port, **headers):
        self.cookies, self.headers = {}, headers
        self.turn_to(port)

    def turn_to(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def over_tls(self, certificate_folder, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=certificate_folder / "fullchain.pem")
        self.connection = http.client.HTTPSConnection(
            "localhost",
            self.connection.port,
            context=trust,
            source_address=(address, 0),
            timeout=60,
        )
        return self

    def twin(self, port=None):
        """Another tab of the same browser."""
        twin = type(self)(port or self.connection.port)
        twin.cookies, twin.headers = dict(self.cookies), self.headers
        return twin

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers or {})

    def post(self, path, data=(), headers=None):
        form = self.form_headers("application/x-www-form-urlencoded")
        return self.request("POST", path, urlencode(data, doseq=True), form | (headers or {}))

    def upload(self, path, field, name, content, pace=lambda body: body):
        body = multipart(field, name, content)
        headers = self.form_headers(f"multipart/form-data; boundary={BOUNDARY}")
        return self.request("POST", path, pace(body), headers | {"Content-Length": len(body)})

    def follow(self, answer):
        while answer.status in {301, 302}:
            answer = self.get(answer.headers["Location"])
        return answer

    def sign_up(self, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", form | {"email": f"{name}@example.org"}).status == 302
        return self

    def add_puzzle(self, title):
        """Gives its address."""
        answer = self.post("/catalogue/puzzles/add/", {"title": title, "pieces": 1000})
        return answer.headers["Location"]

    def add_photo(self, puzzle, content, **options):
        """Gives the page that follows."""
        return self.follow(self.upload(f"{puzzle}photos/", "photos", "box", content, **options))

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, method, path, body, headers):
        headers = self.headers | {"Cookie": self.cookie_header} | headers
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: item.coded_value for name, item in SimpleCookie(line).items()}
        return Answer(response.status, response.headers, response.read(), path)

    def form_headers(self, content_type):
        if "csrftoken" not in self.cookies:
            self.get("/")
        return {"Content-Type": content_type, "X-CSRFToken": self.cookies["csrftoken"]}

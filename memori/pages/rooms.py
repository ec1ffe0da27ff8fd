"""What a room's pages show."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

from config.kit import addresses
from memori.models import Room


@dataclass(frozen=True)
class Invitation:
    link: str
    # Where other devices find the room, if `link` works on this machine alone.
    network_link: str = ""

    @property
    def qr_code(self) -> str:
        """An image, as a data URL. Dark on light in either theme, as cameras expect."""
        code = segno.make_qr(self.network_link or self.link)
        return str(code.svg_data_uri(light="#fff", omitsize=True))


def invitation_to(room: Room, request: HttpRequest) -> Invitation:
    if settings.PUBLIC_ADDRESS:
        return Invitation(settings.PUBLIC_ADDRESS.origin + room.get_absolute_url())
    link = request.build_absolute_uri(room.get_absolute_url())
    parts = urlsplit(link)
    if not addresses.is_loopback(parts.hostname or ""):
        return Invitation(link)
    host = addresses.network_address() + (f":{parts.port}" if parts.port else "")
    return Invitation(link, parts._replace(netloc=host).geturl())

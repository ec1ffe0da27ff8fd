from django.core.management import CommandError

from config.kit.models import User


def member_named(name: str) -> User:
    """An exact name wins. Otherwise case does not count, as at login."""
    members = User.objects.filter(is_guest=False)
    member = members.filter(username=name).first() or members.filter(username__iexact=name).first()
    if member is None:
        raise CommandError(f"There is no user named {name!r}.")
    return member

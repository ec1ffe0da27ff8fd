from django.core.management import CommandError

from config.kit.models import User


def member_named(name: str) -> User:
    """Finds an account as the login form does, in any case."""
    try:
        user = User.objects.get_by_natural_key(User.normalize_username(name))
    except User.DoesNotExist:
        user = None
    if user is None or user.is_guest:
        raise CommandError(f"There is no user named {name!r}.")
    return user

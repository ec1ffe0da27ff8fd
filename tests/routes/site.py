from config.pages.models import AboutPage
from tests.routes import MARKUP, Route, members_only, public


def for_visitors(name, *args):
    """Someone who is logged in is sent on."""
    return Route(name, args, owner=302, stranger=302, anonymous=200)


def routes(owner):
    owner.username = owner.email = MARKUP
    owner.save()
    texts = dict.fromkeys(["introduction", "contact", "legal_notice"], MARKUP)
    AboutPage.objects.update_or_create(language="en", defaults=texts)
    return [
        public("home"),
        public("about"),
        public("manifest"),
        public("favicon", status=302),
        public("set_language", data={"language": "fr"}, status=302),
        public("set_theme", data={"theme": "dark"}, status=302),
        members_only("account"),
        members_only("account_email"),
        members_only("account_email", data={"email": MARKUP}),
        members_only("account_send_confirmation", data={}, status=302),
        members_only("account_confirm_email", "forged", status=302),
        public("account_start_afresh", data={}, status=302),
        members_only("account_download"),
        members_only("account_delete"),
        members_only("account_delete", data={"password": MARKUP}),
        members_only("account_change_password"),
        members_only("account_set_password", status=302),
        Route("account_logout", stranger=200, anonymous=302),
        for_visitors("account_login"),
        for_visitors("account_signup"),
        public("account_inactive"),
        public("account_reset_password"),
        public("account_reset_password_done"),
        public("account_reset_password_from_key", "1", "forged"),
        public("account_reset_password_from_key_done"),
    ]

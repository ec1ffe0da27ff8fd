from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import mail

from config.kit.models import User
from tests.browser.slips import Form, form_for
from tests.support import PASSWORD

NEW_PASSWORD = "eight-green-pegs"


def on(page, url):
    page.goto(url)
    return page


def filling(page, **values):
    return lambda: [page.fill(f"#id_{name}", value) for name, value in values.items()]


def having_the_new_password():
    return [user for user in User.objects.all() if user.check_password(NEW_PASSWORD)]


def anyone_is_logged_in():
    return any(SESSION_KEY in session.get_decoded() for session in Session.objects.all())


def in_the_menu(open_page, user, button, **stored):
    page = on(open_page(user), "/")
    page.click("#site-menu-button")
    return Form(page, button, lambda: User.objects.filter(**stored))


@form_for("set_language")
def language(open_page, user):
    return in_the_menu(open_page, user, "[name=language][value=fr]", language="fr")


@form_for("set_theme")
def theme(open_page, user):
    return in_the_menu(open_page, user, "[name=theme][value=dark]", theme="dark")


@form_for("account_signup")
def sign_up(open_page, user):
    page = on(open_page(), "/accounts/signup/")
    names = User.objects.exclude(pk=user.pk).values_list("username", flat=True)
    typing = filling(page, username="newcomer", password1=PASSWORD, password2=PASSWORD)
    return Form(page, "#submit", names.all, prepare=typing)


@form_for("account_login")
def log_in(open_page, user):
    page = on(open_page(), "/accounts/login/")

    def logged_in():
        return [user.username] if page.request.get("/accounts/").url.endswith("/accounts/") else []

    return Form(page, "#submit", logged_in, prepare=filling(page, login="owner", password=PASSWORD))


@form_for("account_logout")
def log_out(open_page, user):
    page = on(open_page(user), "/accounts/")
    return Form(page, "#log-out", lambda: [] if anyone_is_logged_in() else ["logged out"])


@form_for("account_email")
def change_email(open_page, user):
    page = on(open_page(user), "/accounts/email/")
    addresses = User.objects.values_list("email", flat=True)
    password = filling(page, password=PASSWORD)
    return Form(page, "#submit", addresses.all, "#id_email", "a@b.example", "c@b.example", password)


@form_for("account_change_password")
def change_password(open_page, user):
    page = on(open_page(user), "/accounts/password/change/")
    typing = filling(page, oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    return Form(page, "#submit", having_the_new_password, prepare=typing)


@form_for("account_set_password")
def set_password(open_page, user):
    user.set_unusable_password()
    user.save()
    page = on(open_page(user), "/accounts/password/set/")
    typing = filling(page, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    return Form(page, "#submit", having_the_new_password, prepare=typing)


@form_for("account_reset_password")
def ask_for_a_reset(open_page, user):
    User.objects.update(email="c@b.example", confirmed_email="c@b.example")
    page = on(open_page(), "/accounts/password/reset/")

    def recipients():
        return [message.to[0] for message in mail.outbox]

    return Form(page, "#submit", recipients, prepare=filling(page, email="c@b.example"))


@form_for("account_reset_password_from_key")
def reset_password(open_page, user):
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    page = on(open_page(), f"/accounts/password/reset/key/{key}/")
    typing = filling(page, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    return Form(page, "#submit", having_the_new_password, prepare=typing)


@form_for("account_delete")
def delete_account(open_page, user):
    page = on(open_page(user), "/accounts/delete/")
    password = filling(page, password=PASSWORD)
    return Form(
        page, "#submit", lambda: [] if User.objects.exists() else ["gone"], prepare=password
    )

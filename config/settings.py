"""docs/hosting.md lists the environment variables read here."""

import socket
from contextlib import suppress
from pathlib import Path

import django_stubs_ext
import platformdirs

from config.hosting import environment

# Lets annotations such as ModelAdmin[Puzzle] be evaluated.
django_stubs_ext.monkeypatch()

# Folders

_PACKAGE = Path(__file__).resolve().parent
if (_PACKAGE / "templates").is_dir():
    # Installed from a wheel, which has the templates and static files inside this package.
    _ASSETS = _PACKAGE
    _DEFAULT_DATA_DIR = platformdirs.user_data_path("casse-tete", appauthor=False)
else:
    _ASSETS = _PACKAGE.parent
    _DEFAULT_DATA_DIR = _ASSETS / ".data"

DATA_DIR = environment.folder("CASSE_TETE_DATA_DIR", default=_DEFAULT_DATA_DIR)
MEDIA_ROOT = environment.folder("CASSE_TETE_PHOTO_DIR", default=DATA_DIR / "media")

# Public URL and security

DEBUG = environment.switch("CASSE_TETE_DEBUG", on="1", off="0", default=False)
SECRET_KEY = environment.text("CASSE_TETE_SECRET_KEY") or environment.stored_secret_key(DATA_DIR)
PUBLIC_ADDRESS = environment.address("CASSE_TETE_URL")
TRUSTED_PROXIES = environment.networks("CASSE_TETE_PROXIES")

if PUBLIC_ADDRESS:
    ALLOWED_HOSTS = [PUBLIC_ADDRESS.host]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ADDRESS.origin]
else:
    # The check_request middleware narrows "*" to IP addresses.
    ALLOWED_HOSTS = [".localhost", ".local", socket.gethostname(), "*"]

if PUBLIC_ADDRESS and PUBLIC_ADDRESS.is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_ADDRESS.origin.removeprefix("https://")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # `check --deploy` suggests HSTS for subdomains, and preloading. Both would bind other sites
    # on the host's domain, so they are the host's to add, in the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP, browsers refuse this header with an error in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CSRF_FAILURE_VIEW = "config.pages.errors.stale_form"

# Limits

MAX_BODY_BYTES = 1024 * 1024
MAX_ADMIN_BODY_BYTES = 128 * 1024 * 1024
PHOTO_QUOTA_BYTES = environment.megabytes("CASSE_TETE_PHOTO_QUOTA_MB", default=2048)
# `serve` gives up on an upload or a download that makes no progress for this long.
STALL_SECONDS = 60
# The size of each worker's pool of connections to PostgreSQL.
DATABASE_CONNECTIONS = 8

# Scope: (times, seconds). Those counted by IP address leave room for a classroom behind one.
RATE_LIMITS = {
    "guests": (300, 600),
    "logins": (300, 300),
    "signups": (100, 600),
    "guesses-by-address": (10, 300),
    "guesses-by-name": (200, 3600),
    "password-changes": (10, 300),
    "password-resets": (60, 600),
    "reset-mails": (5, 3600),
    "confirmation-mails": (5, 3600),
    "uploads": (200, 600),
    "exports": (60, 600),
    "hints": (60, 60),
    "reviews": (120, 60),
    "photo-counts": (60, 600),
    "piece-counts": (150, 600),
    "room-codes": (200, 600),
    "reports": (10, 3600),
}

# Apps and the path of a request

INSTALLED_APPS = [
    "catalogue",
    "catalogue.transfer",
    "mastermind",
    "memori",
    "config.kit",
    "config.hosting.apps.Hosting",
    "allauth",
    "allauth.account",
    "config.accounts",
    "config.pages",
    "django_htmx",
    "template_partials",
    "config.pages.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.hosting.apps.StaticFiles",
    "django.forms",
]

# The docstring of each of the site's own says why it stands where it does.
MIDDLEWARE = [
    "config.hosting.health.health_check",
    "config.hosting.middleware.check_request",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.hosting.middleware.FinishResponseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.kit.polls.answer_idle_polls",
    "config.kit.submissions.record_replies",  # Ahead of all that sets a cookie.
    "config.hosting.cookies.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.kit.redirects.redirect_to_whole_pages",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "config.kit.players.PlayerMiddleware",
    "config.kit.limits.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.kit.submissions.AnswerRepeatsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                # Built in, as in Django 6, so that the upgrade touches no template.
                "template_partials.templatetags.partials",
                "config.kit.templatetags.form_tokens",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.kit.themes.context",
            ],
        },
    }
]
FORM_RENDERER = "config.kit.forms.Renderer"

# Storage

_SQLITE_FILE = DATA_DIR / "db.sqlite3"
DATABASES = {"default": environment.database("DATABASE_URL", _SQLITE_FILE, DATABASE_CONNECTIONS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
with suppress(OSError):  # A backup may be taken from a read-only folder.
    STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": environment.photo_store("CASSE_TETE_S3_URL"),
    "staticfiles": {"BACKEND": "config.hosting.static_files.HashedStaticFiles"},
}
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "config.hosting.files.NamelessFileUploadHandler",
]
# A larger upload goes to a temporary file, since many may be waiting for their turn.
FILE_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

# Accounts

AUTH_USER_MODEL = "kit.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
SESSION_COOKIE_NAME = "casse_tete_session"
# Messages quote what was typed, and cookies are stored with the reply to a form.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
SIGNUP_OPEN = environment.switch("CASSE_TETE_SIGNUP", on="open", off="closed", default=True)

ACCOUNT_ADAPTER = "config.accounts.adapter.Adapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Casse-tête] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# allauth's link would work for whoever receives it. See config/accounts/email_confirmation.py.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "login": "config.accounts.forms.LoginForm",
    "signup": "config.accounts.forms.SignupForm",
    "change_password": "config.accounts.forms.ChangePasswordForm",
    "set_password": "config.accounts.forms.SetPasswordForm",
    "reset_password": "config.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "config.accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_RATE_LIMITS = False  # The kit's limits apply instead: they are atomic across workers.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]

_MAIL_SERVER = environment.mail_server("CASSE_TETE_MAIL_URL")
globals().update(_MAIL_SERVER)
CAN_SEND_MAIL = bool(_MAIL_SERVER)
if CAN_SEND_MAIL and not PUBLIC_ADDRESS:
    # A link built from the request's Host header could lead anywhere.
    raise environment.WrongSettingError("CASSE_TETE_MAIL_URL", "set CASSE_TETE_URL as well")
DEFAULT_FROM_EMAIL = environment.text("CASSE_TETE_MAIL_FROM") or f"casse-tete@{ALLOWED_HOSTS[0]}"

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "config.formats"
TIME_ZONE = environment.time_zone("CASSE_TETE_TIME_ZONE")

# With DEBUG off, Django's default only mails errors, and most hosts have no mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}

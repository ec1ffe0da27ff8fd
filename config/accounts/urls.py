"""Only the parts of allauth that the site uses are routed, under the names that it expects."""

from allauth.account import views as allauth
from django.urls import path, re_path

from config.accounts import views
from config.kit.limits import rate_limited

change_password = rate_limited("password-changes")(allauth.password_change)

urlpatterns = [
    path("", views.account, name="account"),
    path("email/", views.change_email, name="account_email"),
    path("email/confirm/", views.send_confirmation, name="account_send_confirmation"),
    path("email/confirm/<str:key>/", views.confirm_email, name="account_confirm_email"),
    path("start-afresh/", views.start_afresh, name="account_start_afresh"),
    path("download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("login/", views.log_in, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", views.sign_up, name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", change_password, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

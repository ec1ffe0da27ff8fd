from django.contrib import admin
from django.urls import include, path

from config.pages import errors, views

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("language/", views.set_language, name="set_language"),
    path("theme/", views.set_theme, name="set_theme"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("accounts/", include("config.accounts.urls")),
    path("catalogue/", include("catalogue.transfer.urls")),
    path("catalogue/", include("catalogue.urls")),
    path("mastermind/", include("mastermind.urls")),
    path("memori/", include("memori.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

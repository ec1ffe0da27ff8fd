from django.urls import path

from catalogue.transfer import views

app_name = "transfer"

urlpatterns = [
    path("import/", views.upload, name="import"),
    path("import/<int:pk>/", views.show, name="job"),
    path("import/<int:pk>/columns/", views.columns, name="columns"),
    path("import/<int:pk>/read-again/", views.read_again, name="read_again"),
    path("import/<int:pk>/step/", views.step, name="step"),
    path("import/<int:pk>/warnings/", views.warnings, name="warnings"),
    path("import/<int:pk>/rows/", views.row_notes, name="row_notes"),
    path("import/<int:pk>/tick/", views.tick, name="tick"),
    path("import/<int:pk>/pick/", views.pick, name="pick"),
    path("import/<int:pk>/confirm/", views.confirm, name="confirm"),
    path("import/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("import/<int:pk>/undo/", views.undo, name="undo"),
    path("export/", views.choose_export, name="export"),
    path("export/puzzles.<slug:extension>", views.download, name="download"),
]

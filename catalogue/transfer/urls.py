from django.urls import path

from catalogue.transfer.views import columns, export, progress, upload

app_name = "transfer"

urlpatterns = [
    path("import/", upload.upload, name="import"),
    path("import/<int:pk>/", progress.show, name="job"),
    path("import/<int:pk>/columns/", columns.columns, name="columns"),
    path("import/<int:pk>/read-again/", columns.read_again, name="read_again"),
    path("import/<int:pk>/step/", progress.step, name="step"),
    path("import/<int:pk>/warnings/", progress.warnings, name="warnings"),
    path("import/<int:pk>/confirm/", progress.confirm, name="confirm"),
    path("import/<int:pk>/cancel/", progress.cancel, name="cancel"),
    path("import/<int:pk>/undo/", progress.undo, name="undo"),
    path("export/", export.choose, name="export"),
    path("export/puzzles.<slug:extension>", export.download, name="download"),
]

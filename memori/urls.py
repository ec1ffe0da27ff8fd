from django.urls import path

from memori.views import homework, hosting, lists, play, practice, rooms, start

app_name = "memori"

urlpatterns = [
    path("", start.index, name="index"),
    path("training/", start.training, name="training"),
    path("teachers/", start.teachers, name="teachers"),
    path("class/", start.class_game, name="class_game"),
    path("progress/", start.progress, name="progress"),
    path("games/", start.start, name="start"),
    path("games/<int:pk>/", play.game, name="game"),
    path("games/<int:pk>/show/", play.show, name="show"),
    path("games/<int:pk>/answer/", play.answer, name="answer"),
    path("games/<int:pk>/round/", play.class_round, name="class_round"),
    path("games/<int:pk>/stop/", play.stop, name="stop"),
    path("games/<int:pk>/again/", start.again, name="again"),
    path("join/", rooms.join_by_code, name="join"),
    path("rooms/<slug:code>/", rooms.room, name="room"),
    path("rooms/<slug:code>/scores/", rooms.scores, name="scores"),
    path("rooms/<slug:code>/rivals/", rooms.rivals, name="rivals"),
    path("rooms/<slug:code>/end/", rooms.end, name="end"),
    path("rooms/<slug:code>/rematch/", rooms.rematch, name="rematch"),
    path("rooms/<slug:code>/lock/", hosting.lock, name="lock"),
    path("rooms/<slug:code>/watch/", hosting.watch, name="watch"),
    path("rooms/<slug:code>/remove/", hosting.remove, name="remove"),
    path("rooms/<slug:code>/advance/", hosting.advance, name="advance"),
    path("rooms/<slug:code>/projector/", hosting.projector, name="projector"),
    path("rooms/<slug:code>/results.xlsx", hosting.spreadsheet, name="spreadsheet"),
    path("lists/", lists.index, name="lists"),
    path("lists/new/", lists.edit, name="new_list"),
    path("lists/<int:pk>/", lists.edit, name="edit_list"),
    path("lists/<int:pk>/delete/", lists.delete, name="delete_list"),
    path("lists/<int:pk>/words/", lists.word_list, name="word_list"),
    path("lists/<int:pk>/practise/", lists.practise, name="practise"),
    path("lists/<int:pk>/class/", start.class_game, name="list_class_game"),
    path("homework/<slug:code>/", practice.homework, name="homework"),
    path("homework/<slug:code>/results/", homework.results, name="homework_results"),
    path("homework/<slug:code>/results.xlsx", homework.spreadsheet, name="homework_spreadsheet"),
    path("homework/<slug:code>/results/update/", homework.update_words, name="update_homework"),
    path("homework/<slug:code>/results/delete/", homework.delete, name="delete_homework"),
    path(
        "homework/<slug:code>/results/remove/<int:pk>/", homework.remove_pupil, name="remove_pupil"
    ),
    path("pupils/<int:pk>/", practice.pupil, name="pupil"),
    path("pupils/<int:pk>/start/", practice.start_visit, name="start_visit"),
    path("visits/<int:pk>/", practice.visit, name="visit"),
    path("visits/<int:pk>/answer/", practice.answer, name="spell"),
]

import json

import pytest
from django.core.management import CommandError, call_command

from tests.catalogue.transfer.support import SAMPLES, imported, run, stored_files, workbook

CLEAN = SAMPLES / "clean.csv"


def test_a_dry_run_reports_and_leaves_nothing(user, settings, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        report = run("import_puzzles", CLEAN, "--user", "OWNER", "--dry-run")
    assert "Dry run, nothing was changed: 3 added" in report
    assert (user.puzzles.count(), user.imports.count(), stored_files(settings)) == (0, 0, [])


@pytest.mark.parametrize(
    ("content", "owner", "message"),
    [
        (None, "owner", "Cannot import .*: No such file"),
        ("title\nSea\n", "nobody", "There is no user named 'nobody'"),
        ('title\n"Sea\n', "owner", "line 2 is never closed.*Nothing was changed"),
        ("Jahr,Gewicht\n2019,1.2\n", "owner", "No header .* are: Jahr, Gewicht"),
        ("Dear all,\nHere is my list.\nSee you soon.\n", "owner", "No header"),
    ],
)
def test_a_failed_import_exits_with_1_and_its_cause(content, owner, message, user, tmp_path):
    path = tmp_path / "list.csv"
    if content:
        path.write_text(content)
    with pytest.raises(CommandError, match=message) as raised:
        run("import_puzzles", path, "--user", owner)
    assert (raised.value.returncode, user.puzzles.count(), user.imports.count()) == (1, 0, 0)


@pytest.mark.parametrize(
    ("data", "option"),
    [
        ("title\nŘeka\n".encode("cp1250"), ["--encoding", "cp1250"]),
        (workbook({"A": [["Title"], ["a"], ["b"]], "B": [["Title"], ["Řeka"]]}), ["--sheet", "B"]),
    ],
    ids=["encoding", "sheet"],
)
def test_options_overrule_guesses(data, option, user, tmp_path):
    (path := tmp_path / "list").write_bytes(data)
    run("import_puzzles", path, "--user", user, *option)
    assert user.puzzles.get().title == "Řeka"


def test_a_user_is_found_in_any_case_as_at_login(django_user_model, guest):
    owner = django_user_model.objects.create_user("Élodie")
    run("import_puzzles", CLEAN, "--user", "élodie")
    assert owner.puzzles.count() == 3
    with pytest.raises(CommandError, match="no user named"):
        run("import_puzzles", CLEAN, "--user", guest.username)


def test_a_column_that_settles_its_dates_overrules_the_flag(user, tmp_path):
    (path := tmp_path / "list.csv").write_text("title,acquired\nSea,03/04/2024\nSky,17/03/2024\n")
    run("import_puzzles", path, "--user", user, "--month-first")
    assert user.puzzles.get(title="Sea").acquired.month == 4


def test_an_export_goes_to_a_file_or_to_the_standard_output(user, tmp_path, capsysbinary):
    imported(user, "title\nForêt\n")
    run("export_puzzles", "--user", user, "--format", "json", "--output", tmp_path / "out")
    call_command("export_puzzles", "--user", user, "--format", "json")
    printed = capsysbinary.readouterr().out
    assert printed == (tmp_path / "out").read_bytes()
    assert printed.decode() == run("export_puzzles", "--user", user, "--format", "json")
    assert json.loads(printed)["puzzles"][0]["title"] == "Forêt"


def test_an_export_that_has_nowhere_to_go_says_so(user, tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        run(
            "export_puzzles", "--user", user, "--format", "csv", "--output", tmp_path / "no" / "out"
        )
    with pytest.raises(CommandError, match="--output"):
        run("export_puzzles", "--user", user, "--format", "zip")


@pytest.mark.parametrize(("header", "cell", "flag"), [("price", "1.250", "."), ("time", "95", "h")])
def test_a_question_with_no_likelier_answer_assumes_none(header, cell, flag, user, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(f"title,{header}\nSea,{cell}\n")
    report = run("import_puzzles", path, "--user", user)
    assert f"({cell}) Nothing is assumed. Add --reading {header}={flag} or" in report
    assert user.puzzles.get().notes == f"{header}: {cell}"

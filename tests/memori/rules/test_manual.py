import doctest


def test_the_manual_s_example_runs(settings):
    page = settings.BASE_DIR / "docs" / "memori.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 3)

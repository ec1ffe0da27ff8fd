def test_a_command_on_a_database_with_no_site_gives_advice_and_no_traceback(site):
    printed = site.run("changepassword", "owner", status=1)
    assert "This database holds no site." in printed
    assert "Traceback" not in printed

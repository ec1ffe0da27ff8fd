import pytest
from django.contrib.auth.models import Permission

from catalogue.models import Collection, Sharing
from tests.catalogue.admin.pages import admin_url, choose, edit, history, page_of, send, shown
from tests.catalogue.pages import url
from tests.support import submit


@pytest.fixture
def collection(user):
    return Collection.objects.create(
        owner=user, public=True, link_key="linkkey", wishlist_key="wishkey"
    )


def statuses(client, collection):
    links = [f"/catalogue/link/{key}/" for key in ("linkkey", "wishkey")]
    return {client.get(one).status_code for one in [collection.get_absolute_url(), *links]}


def test_a_report_leads_to_hiding_which_lasts(admin_client, user_client, client, collection):
    submit(client, url("report", collection), {"reason": "Adverts"})
    report = collection.reports.get()
    assert "Adverts" in admin_client.get(admin_url("report", "changelist")).text
    assert statuses(client, collection) == {200}
    preview = send(admin_client, choose(admin_client, "hide", [report]), reason="No adverts")
    send(admin_client, preview, apply="yes")
    submit(user_client, url("settings"), {"sharing": "public"}, form_id="settings")
    assert statuses(client, collection) == {404}
    assert "No adverts" in user_client.get(url("settings")).text
    assert collection.reports.get().handled
    choose(admin_client, "unhide", [collection])
    assert history(collection) == [
        "Sharing: “Everyone” became “Hidden: No adverts”.",
        "No longer hidden.",
    ]
    assert statuses(client, collection) == {404}


def test_hiding_on_the_collections_page_needs_a_reason(admin_client, client, collection):
    assert "Tell the owner why." in edit(admin_client, collection, hidden="on").text
    edit(admin_client, collection, hidden="on", hidden_reason="Adverts")
    assert statuses(client, collection) == {404}
    assert "cannot be public" in edit(admin_client, collection, public="on").text


def test_a_page_from_before_the_hiding_does_not_undo_it(admin_client, client, collection):
    older = shown(admin_client.get(page_of(collection)))
    collection.hide("Adverts")
    admin_client.post(page_of(collection), older | {"name": "Shelf"})
    stored = Collection.objects.values_list("name", "hidden_reason", "public").get()
    assert (stored, statuses(client, collection)) == (("Shelf", "Adverts", False), {404})


def test_closing_a_public_collection_closes_its_older_link(admin_client, collection):
    edit(admin_client, collection, public="")
    assert Collection.objects.get().sharing == Sharing.PRIVATE


def test_a_report_can_be_dismissed(admin_client, collection):
    def reported():
        page = admin_client.get(admin_url("collection", "changelist"), {"sharing": "reported"})
        return list(page.context["cl"].result_list)

    report = collection.reports.create(reason="Too blue")
    assert reported() == [collection]
    choose(admin_client, "mark_handled", [report])
    assert (reported(), history(report)) == ([], ["Dealt with."])


def test_hiding_needs_the_right_to_change_collections(stranger, stranger_client, collection):
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.add(Permission.objects.get(codename="change_report"))
    page = stranger_client.get(admin_url("report", "changelist"))
    assert [name for name, _label in page.context["action_form"].fields["action"].choices] == [
        "",
        "mark_handled",
    ]


def test_the_admin_does_not_give_a_link_away(admin_client, collection):
    assert "linkkey" not in admin_client.get(page_of(collection)).text
    asked = {"link_key__startswith": "l"}
    assert admin_client.get(admin_url("collection", "changelist"), asked).status_code == 400


def test_deleting_a_hidden_collection_does_not_lift_its_ban(admin_client, user, collection):
    collection.hide("Adverts")
    assert "The ban on" in admin_client.post(page_of(collection, "delete"), {"post": "yes"}).text
    selection = {"action": "delete_selected", "_selected_action": collection.pk, "post": "yes"}
    assert "The ban on" in admin_client.post(admin_url("collection", "changelist"), selection).text
    assert Collection.objects.of(user.pk).hidden

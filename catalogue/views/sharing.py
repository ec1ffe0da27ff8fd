"""A collection's settings, who may see it, and what a visitor can do about it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue import samples
from catalogue.forms.collection import CollectionForm, ReportForm
from catalogue.models import Collection, Report, Sharing
from catalogue.photos.storage import bytes_used
from catalogue.serializers import Audience
from catalogue.views.access import as_visitor, own_collection
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest, Request
from config.kit.limits import rate_limited
from config.kit.submissions import corrected, created


@login_required
def change_settings(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            # Locked, so that saving cannot undo what an admin does meanwhile.
            locked = Collection.objects.select_for_update()
            collection, _created = locked.get_or_create(owner=request.user)
            form = CollectionForm(request.POST, instance=collection)
            if form.is_valid():
                form.save()
                messages.success(request, _("Your collection’s settings are saved."))
                return redirect("catalogue:settings")
    # Read afresh, because a form with errors has left unsaved values on its instance.
    collection = own_collection(request)
    if request.method != "POST":
        form = CollectionForm(instance=collection)
    context = {
        "form": form,
        "collection": collection,
        "used": bytes_used(request.user.pk),
        "quota": settings.PHOTO_QUOTA_BYTES,
    }
    if collection.sharing != Sharing.PRIVATE:
        key = collection.link_key if collection.sharing == Sharing.LINK else ""
        context["address"] = request.build_absolute_uri(Audience(collection, key=key).list_url)
    if collection.shares_wishlist:
        wishes = Audience(collection, key=collection.wishlist_key)
        context["wishlist_address"] = request.build_absolute_uri(wishes.list_url)
    return render(request, "catalogue/settings.html", context)


@require_POST
@login_required
def renew_link(request: MemberRequest) -> HttpResponse:
    if page := ask_first(
        request,
        question=_("Replace this link?"),
        consequence=_("The present one stops working for everyone who has it."),
        button=_("Replace the link"),
        back=reverse("catalogue:settings"),
    ):
        return page
    collection = own_collection(request)
    if collection.renew_link(wishlist=request.POST.get("link") == "wishlist"):
        messages.success(request, _("The link is new, and the old one no longer works."))
    else:
        messages.error(request, _("That link is turned off, so there is none to replace."))
    return redirect("catalogue:settings")


@rate_limited("reports")
def report(request: Request, pk: int) -> HttpResponse:
    collection = as_visitor(request, pk).collection
    row = corrected(request, collection.reports.all()) or Report(collection=collection)
    row.sender_id = request.user.pk
    form = ReportForm(request.POST if request.method == "POST" else None, instance=row)
    if not form.is_valid():
        context = {"form": form, "collection": collection, "mine": False}
        return render(request, "catalogue/report.html", context)
    created(request, form.save())
    messages.success(request, _("Thank you. An admin will look at this collection."))
    return redirect(collection)


@require_POST
@login_required
@permission_required("catalogue.delete_collection", raise_exception=True)
def remove_sample(request: MemberRequest) -> HttpResponse:
    if page := ask_first(
        request,
        question=_("Remove the sample?"),
        consequence=_("This cannot be undone."),
        button=_("Remove the sample"),
        back=reverse("catalogue:directory"),
    ):
        return page
    samples.remove()
    messages.success(request, _("The sample collection is removed."))
    return redirect("catalogue:directory")

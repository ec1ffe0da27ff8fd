"""A collection's settings, and who may see it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue import samples
from catalogue.forms.collection import CollectionForm
from catalogue.models import Collection
from catalogue.photos.storage import bytes_used
from config.kit.http import MemberRequest


@login_required
def change_settings(request: MemberRequest) -> HttpResponse:
    collection = Collection.objects.of(request.user.pk)
    form = CollectionForm(request.POST if request.method == "POST" else None, instance=collection)
    if form.is_valid():
        Collection.objects.update_or_create(owner=request.user, defaults=form.cleaned_data)
        messages.success(request, _("Your collection’s settings are saved."))
        return redirect("catalogue:settings")
    context = {
        "form": form,
        "used": bytes_used(request.user.pk),
        "quota": settings.PHOTO_QUOTA_BYTES,
    }
    if collection.pk and form.initial["public"]:
        context["address"] = request.build_absolute_uri(collection.get_absolute_url())
    return render(request, "catalogue/settings.html", context)


@require_POST
@login_required
@permission_required("catalogue.delete_collection", raise_exception=True)
def remove_sample(request: MemberRequest) -> HttpResponse:
    samples.remove()
    messages.success(request, _("The sample collection is removed."))
    return redirect("catalogue:directory")

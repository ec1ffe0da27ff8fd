from typing import Any

from django import forms
from django.db.models import Model
from django.forms.boundfield import BoundField
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _


class Renderer(TemplatesSetting):
    """Gives `{{ form }}` and `{{ form.name.as_field_group }}` the site's markup."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class MergingForm(forms.BaseForm):
    """Mix it into a form that edits a stored row, and it changes only what its user changed.

    Each field goes out with the value that it showed, as Django's hidden initial. A field that
    comes back untouched keeps what is stored by now. One that was changed on both sides gets an
    error that shows the two values, and saving again then confirms what is on screen.
    """

    def __getitem__(self, name: str) -> BoundField:
        # Here and not in __init__, since subclasses add and replace fields there.
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = self._is_merged(bound.field)
        return bound

    def full_clean(self) -> None:
        is_merging = self.is_bound and self._knows_what_was_shown()
        fields = [bound for bound in self if is_merging and bound.field.show_hidden_initial]
        stale = [bound for bound in fields if _differ(bound, _shown(bound), _stored(bound))]
        untouched = [bound for bound in stale if not _differ(bound, _shown(bound), bound.data)]
        # Django cleans a disabled field from its stored value.
        for bound in untouched:
            bound.field.disabled = True
        super().full_clean()
        for bound in stale:
            if bound in untouched:
                bound.field.disabled = False
            elif _differ(bound, _stored(bound), bound.data):
                self._report_conflict(bound)

    def _is_merged(self, field: forms.Field) -> bool:
        is_typed = not (field.disabled or field.widget.is_hidden)
        is_kept_out = isinstance(field.widget, forms.FileInput | forms.PasswordInput)
        return is_typed and not is_kept_out and self._edits_a_row()

    def _edits_a_row(self) -> bool:
        instance = getattr(self, "instance", None)
        is_new = isinstance(instance, Model) and instance._state.adding
        return not is_new and (not self.is_bound or self._knows_what_was_shown())

    def _knows_what_was_shown(self) -> bool:
        """A script sends no hidden initials, and sets every field."""
        return any(self.add_initial_prefix(name) in self.data for name in self.fields)

    def _report_conflict(self, bound: BoundField) -> None:
        message = _(
            "This was changed elsewhere to “%(stored)s” while you were changing it to “%(typed)s”. "
            "Leave the one to keep, and save again."
        )
        stored = _stored(bound)
        values = {"stored": _in_words(bound, stored), "typed": _in_words(bound, bound.data)}
        self.add_error(bound.name, forms.ValidationError(message, "conflict", values))
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        data.setlist(bound.html_initial_name, _as_texts(bound, stored))


class MergingModelForm(MergingForm, forms.ModelForm[Any]):
    """The `form` of an admin that needs no other."""


def _shown(bound: BoundField) -> Any:
    form = bound.form
    widget = bound.field.hidden_widget()
    return widget.value_from_datadict(form.data, form.files, bound.html_initial_name)


def _stored(bound: BoundField) -> Any:
    """The stored value, as the field would show it now."""
    return bound.field.prepare_value(bound.initial)


def _differ(bound: BoundField, first: Any, second: Any) -> bool:
    return bool(_comparable(bound, first) != _comparable(bound, second))


def _comparable(bound: BoundField, value: Any) -> Any:
    if isinstance(bound.field, forms.BooleanField):
        return bound.field.to_python(value)
    texts = sorted(text.replace("\r\n", "\n").strip() for text in _as_texts(bound, value))
    if isinstance(bound.field, forms.ChoiceField | forms.MultiValueField):
        return texts
    try:
        # By meaning, since 12.5 and 12.50 are one price.
        return bound.field.to_python("".join(texts))
    except forms.ValidationError:
        return texts


def _as_texts(bound: BoundField, value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    widget = bound.field.hidden_widget() if _has_choices(bound) else bound.field.widget
    if isinstance(widget, forms.MultipleHiddenInput | forms.CheckboxInput | forms.MultiWidget):
        return [str(one) for one in values if one not in (None, "")]
    return [text for one in values if (text := widget.format_value(one))]


def _has_choices(bound: BoundField) -> bool:
    return hasattr(bound.field.widget, "choices")


def _in_words(bound: BoundField, value: Any) -> str:
    if isinstance(bound.field, forms.BooleanField):
        return _("Yes") if bound.field.to_python(value) else _("No")
    labels = {str(key): str(label) for key, label in getattr(bound.field, "choices", [])}
    return ", ".join(labels.get(text, text) for text in _as_texts(bound, value))

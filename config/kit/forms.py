"""How forms are rendered, and how two edits of one row are merged."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.translation import gettext as _

# Django's prefix for the hidden input that holds what a field first showed.
INITIAL_PREFIX = "initial-"
# Lists the fields that were changed again after a lost reply. See config/kit/submissions.py.
RETYPED_FIELDS = "retyped_fields"


class Renderer(TemplatesSetting):
    """Gives `{{ form }}` and `{{ form.name.as_field_group }}` the site's markup."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class ShownValueInput(forms.HiddenInput):
    """Holds what a field first showed. It has no attributes, so one small template renders it."""

    template_name = "components/shown_value.html"


class MergingForm(forms.BaseForm):
    """A mixin for a form that edits a stored row. It saves only the fields that its user changed.

    Each field is rendered with Django's hidden initial, which holds the value that it showed. A
    field that comes back untouched keeps what is stored by now. A field that was also changed
    elsewhere gets an error that shows both values, and saving again confirms what is on screen.
    """

    def __getitem__(self, name: str) -> BoundField:
        # Not in __init__, because subclasses add and replace fields there.
        field = super().__getitem__(name)
        field.field.show_hidden_initial = self._is_merged(field.field)
        if field.field.show_hidden_initial and field.field.hidden_widget is forms.HiddenInput:
            field.field.hidden_widget = ShownValueInput
        return field

    def full_clean(self) -> None:
        untouched = []
        changed_on_both_sides = []
        for field in self._changed_elsewhere():
            if _differ(field, _shown(field), field.data):
                changed_on_both_sides.append(field)
            else:
                untouched.append(field)

        # Django cleans a disabled field from its stored value.
        for field in untouched:
            field.field.disabled = True
        super().full_clean()
        for field in untouched:
            field.field.disabled = False

        for field in changed_on_both_sides:
            if _differ(field, _stored(field), field.data):
                self._report_conflict(field)

    def _changed_elsewhere(self) -> list[BoundField]:
        """The fields whose stored value is no longer the one that the page showed."""
        if not self.is_bound or not self._has_hidden_initials():
            return []
        retyped = self.data.getlist(RETYPED_FIELDS) if isinstance(self.data, QueryDict) else []
        changed = []
        for field in self:
            if not field.field.show_hidden_initial or field.html_name in retyped:
                continue
            if _differ(field, _shown(field), _stored(field)):
                changed.append(field)
        return changed

    def _is_merged(self, field: forms.Field) -> bool:
        if field.disabled or field.widget.is_hidden:
            return False
        if isinstance(field.widget, forms.FileInput | forms.PasswordInput):
            return False
        if isinstance(self, forms.ModelForm) and self.instance._state.adding:
            return False
        return not self.is_bound or self._has_hidden_initials()

    def _has_hidden_initials(self) -> bool:
        """Without them there is nothing to merge with, and every field is saved as sent."""
        return any(self.add_initial_prefix(name) in self.data for name in self.fields)

    def _report_conflict(self, field: BoundField) -> None:
        message = _(
            "This was changed elsewhere to “%(stored)s” while you were changing it to “%(typed)s”. "
            "Leave the one to keep, and save again."
        )
        stored = _stored(field)
        values = {"stored": _in_words(field, stored), "typed": _in_words(field, field.data)}
        self.add_error(field.name, forms.ValidationError(message, "conflict", values))
        # The user has now seen the stored value, so their next save is no conflict.
        data = self.data.copy()  # type: ignore[attr-defined]
        data.setlist(field.html_initial_name, _as_texts(field, stored))
        self.data = data


class MergingModelForm(MergingForm, forms.ModelForm[Any]):
    """The `form` of an admin that needs no other."""


def _shown(field: BoundField) -> Any:
    """The value that the field had when the page was rendered."""
    widget = field.field.hidden_widget()
    return widget.value_from_datadict(field.form.data, field.form.files, field.html_initial_name)


def _stored(field: BoundField) -> Any:
    """The stored value, as the field would show it now."""
    return field.field.prepare_value(field.initial)


def _differ(field: BoundField, first: Any, second: Any) -> bool:
    return bool(_comparable(field, first) != _comparable(field, second))


def _comparable(field: BoundField, value: Any) -> Any:
    if isinstance(field.field, forms.BooleanField):
        return field.field.to_python(value)
    texts = sorted(text.replace("\r\n", "\n").strip() for text in _as_texts(field, value))
    if isinstance(field.field, forms.ChoiceField | forms.MultiValueField):
        return texts
    try:
        # Compare by meaning, because 12.5 and 12.50 are one price.
        return field.field.to_python("".join(texts))
    except forms.ValidationError:
        return texts


def _as_texts(field: BoundField, value: Any) -> list[str]:
    """The value as a browser would send it."""
    values = value if isinstance(value, list | tuple) else [value]
    widget = field.field.widget
    if hasattr(widget, "choices"):
        widget = field.field.hidden_widget()
    if isinstance(widget, forms.MultipleHiddenInput | forms.CheckboxInput | forms.MultiWidget):
        return [str(one) for one in values if one not in (None, "")]
    texts = [widget.format_value(one) for one in values]
    return [text for text in texts if text]


def _in_words(field: BoundField, value: Any) -> str:
    if isinstance(field.field, forms.BooleanField):
        return _("Yes") if field.field.to_python(value) else _("No")
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", [])}
    return ", ".join(labels.get(text, text) for text in _as_texts(field, value))

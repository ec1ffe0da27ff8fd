from django import forms


class LessonForm(forms.Form):
    """Where the reader is in a lesson. An invalid value counts as left out."""

    step = forms.IntegerField(min_value=1, required=False)
    answer = forms.IntegerField(required=False)

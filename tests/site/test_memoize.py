import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import translation


class Counted:
    drawings = 0

    def __str__(self):
        self.drawings += 1
        return "<b>"


def test_a_block_is_drawn_once_for_each_value():
    page, first, second = Template("{% memoize a=a %}{{ a }}{% endmemoize %}"), Counted(), Counted()
    drawn = [page.render(Context({"a": value})) for value in (first, second, first, 1, True)]
    assert drawn == ["&lt;b&gt;"] * 3 + ["1", "True"]
    assert (first.drawings, second.drawings) == (1, 1)


def test_each_language_has_its_own_drawing():
    page = Template("{% load i18n %}{% memoize %}{% translate 'Settings' %}{% endmemoize %}")
    for language, word in [("en", "Settings"), ("fr", "Réglages"), ("en", "Settings")]:
        with translation.override(language):
            assert page.render(Context()) == word


def test_a_block_sees_only_the_values_that_it_names():
    page = Template("{% memoize %}[{{ request }}{{ user }}]{% endmemoize %}")
    assert page.render(Context({"request": "Ann’s", "user": "Ann"})) == "[]"


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="name=value, not 'game'"):
        Template("{% memoize game %}{% endmemoize %}")

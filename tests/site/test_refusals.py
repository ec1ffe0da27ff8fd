"""A refusal with no sentence would be a server error."""

import pkgutil
from collections import defaultdict
from enum import EnumType
from importlib import import_module

from django.utils import translation

APPS = ("catalogue", "mastermind", "memori")
# What the apps call their refusal codes, and the tables that word them.
CODE_NAMES = ("Reason", "Problem")
TABLE_NAMES = ("REFUSALS", "PROBLEMS")


def defined_as(names):
    for app in APPS:
        for found in pkgutil.walk_packages(import_module(app).__path__, f"{app}."):
            module = import_module(found.name)
            yield from (getattr(module, name) for name in names if hasattr(module, name))


def sentence_in(language, message):
    with translation.override(language):
        return message % defaultdict(lambda: 2)


def test_every_refusal_code_has_a_sentence_in_both_languages():
    enums = {one for one in defined_as(CODE_NAMES) if isinstance(one, EnumType)}
    assert {enum.__module__.partition(".")[0] for enum in enums} == set(APPS)
    # By identity, because two string enums may share a value.
    sentences = {
        id(code): text for table in defined_as(TABLE_NAMES) for code, text in table.items()
    }
    faults = []
    for enum in enums:
        for code in enum:
            message = sentences.get(id(code))
            if message is None or sentence_in("en", message) == sentence_in("fr", message):
                faults.append(f"{enum.__module__}.{code.name}")
    assert faults == []

"""Stands in for a browser's voices, which a headless one lacks. `said` records what is spoken."""

import json

BRITISH = {"name": "Daniel", "lang": "en-GB", "localService": True}
FRENCH = {"name": "Thomas", "lang": "fr-FR", "localService": True}
SCRIPT = """
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => VOICES;
  speechSynthesis.speak = ({ text, voice }) => text && said.push([text, voice?.name]);
"""


def with_voices(page, *voices):
    page.add_init_script(SCRIPT.replace("VOICES", json.dumps(voices)))
    return page

// Drops a finished game's notes, which would crowd out those of the games in progress.

import { forgetGame } from "./storage.js";

forgetGame(document.querySelector("[data-notes-key]").dataset.notesKey);

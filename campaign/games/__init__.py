"""One app for each game, holding what only that game has. Its `plugins` joins it to the rest."""

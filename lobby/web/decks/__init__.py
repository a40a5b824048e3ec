"""Word decks' pages and API."""

"""Word decks outside a room: reading them from files, and saving them."""

"""The home page, and the way into a room."""

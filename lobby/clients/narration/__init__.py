"""Describes rooms, events and refusals in English, for clients that show only lines of text. No Django, no I/O."""

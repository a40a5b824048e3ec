"""A room in plain English, for clients that have only lines of text. No Django, no I/O."""

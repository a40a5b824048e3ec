class LimitReached(Exception):
    """No more of something may be stored. Its text is for the user."""

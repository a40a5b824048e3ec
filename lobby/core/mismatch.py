class Mismatch(ValueError):
    """Something stored that can't have happened."""

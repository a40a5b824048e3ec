"""Trains and measures the hard bot. None of this is installed with the server. See docs/tuning.md."""

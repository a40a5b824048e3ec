"""The path from a socket to the worker and back."""

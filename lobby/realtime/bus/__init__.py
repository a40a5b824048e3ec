"""Carries messages between the web processes and the worker."""

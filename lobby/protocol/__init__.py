"""Typed messages, and the codecs of the classic and resumable dialects."""

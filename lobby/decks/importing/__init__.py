"""Reads the word lists that people paste and export.

`delimited` splits text into a grid, and `layout` finds a deck's entries in a grid. Both have to guess. Each guess is
a field of `Choices`, which the caller can set instead, and whatever is left out or changed is reported as a `Note`.
"""

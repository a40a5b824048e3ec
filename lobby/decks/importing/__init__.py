"""Reads the word lists that people paste and save.

`files` and `delimited` make a grid of a list, and `layout` finds a deck's entries in the grid. Each step offers its
candidates to `Decisions`: one where the evidence is strong, and several, which become a question, where it is weak.
"""

"""Classes: their pupils, their homework and their progress. Only web processes use this package.

Progress is never stored. It is counted from the `Answer` rows that the worker writes.
"""

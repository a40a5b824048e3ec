"""The pages on which homework and practice are played."""

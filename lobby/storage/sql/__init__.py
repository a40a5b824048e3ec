"""The journal, the lease and finished games, in the database."""

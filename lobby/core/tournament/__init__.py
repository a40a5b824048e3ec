"""A tournament: many tables under one organiser. It is an aggregate beside the rooms, and its tables are rooms."""

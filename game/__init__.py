"""The card game: rules, engine, records and bots. No Django and no I/O."""

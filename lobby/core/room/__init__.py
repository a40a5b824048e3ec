"""One room: its state, the facts that change it, the handlers that decide them, and what each viewer is shown."""

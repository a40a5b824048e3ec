"""What the agent and telnet share: a connection to the server, and English for what happens."""

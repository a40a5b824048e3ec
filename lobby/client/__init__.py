"""The Python client that the agent and telnet share: the connection to a server, and English text for events."""

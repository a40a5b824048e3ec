"""Telnet and the league, and what they share with the agent: the connection to a server, and English for events."""

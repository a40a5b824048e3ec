"""The LobbyManager: commands in, journal entries and frames out. Time and chance come from the caller."""

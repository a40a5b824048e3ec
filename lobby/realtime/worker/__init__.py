"""The one consumer that owns the LobbyManager."""

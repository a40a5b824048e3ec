"""The server's end of players' WebSockets."""

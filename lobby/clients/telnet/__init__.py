"""Go Fish in lines of text, for `telnet`, `nc` and screen readers. Each player is an in-process WebSocket client."""

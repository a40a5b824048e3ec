"""Go Fish in lines of text, for `telnet`, `nc` and screen readers. To the server, each player is one more socket."""

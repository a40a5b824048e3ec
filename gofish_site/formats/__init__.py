"""Date formats that name the time zone, for admin. Pages for players leave times to the browser."""

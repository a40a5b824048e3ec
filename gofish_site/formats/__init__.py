"""Date formats that name the time zone, for admin, and any of Django's that read badly."""

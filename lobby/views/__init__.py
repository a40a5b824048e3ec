"""Django views: the pages that players open, and the status endpoints."""

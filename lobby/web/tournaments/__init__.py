"""The organiser's page, and results."""

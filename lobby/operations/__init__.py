"""For whoever runs the server: health, metrics, backups and the login throttle."""

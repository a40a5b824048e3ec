"""One consumer for each WebSocket."""

"""Starting and stopping a web process, and what stands between the ASGI server and Django."""

"""Stores what the core decides before anyone is told of it, and rebuilds the core's state after a restart."""

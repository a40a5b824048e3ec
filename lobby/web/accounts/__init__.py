"""An account's pages."""

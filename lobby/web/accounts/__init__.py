"""An account's pages, and what a page's script asks about its player."""

"""Pages, forms and admin, in a folder for each feature."""

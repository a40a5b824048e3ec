"""What pages are told about their visitor, and the pages about a person and their devices."""

"""What outlasts a process: the journal, the SQL store with its lease and archive, and backups."""

"""SQLite: records, the journal, and the care of the file that holds them."""

"""Reading an export file, checking it, and inserting it as a new campaign."""

"""What an app uses to describe its rows to the export and the import, which `archive` runs."""

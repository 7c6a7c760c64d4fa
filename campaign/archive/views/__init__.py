"""The pages for demos, export, import and deletion."""

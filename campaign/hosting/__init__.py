"""Keeping a site running: `serve`, its data folder, backups, outages and clearing up."""

"""Sectors, their worlds, and where the crew has been."""

"""What the plot plugs into lower apps and their pages."""

"""What changes items, purses and the shop."""

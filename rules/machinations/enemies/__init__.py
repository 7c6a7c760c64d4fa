"""What the GM sets against the crew: stat blocks, their builders, traps and ready-made waves."""

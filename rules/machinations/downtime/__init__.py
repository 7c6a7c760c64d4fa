"""A house rule: the one thing that each character does with a shore leave."""

"""Everything that is bought or hired: price lists, custom designs, and what gear does."""

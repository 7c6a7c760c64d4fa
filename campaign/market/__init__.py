"""The shop, and what people do with their things and their money."""

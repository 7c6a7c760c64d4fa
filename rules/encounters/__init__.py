"""Animal, social and space encounters, after the Cepheus Engine. They serve any game."""

"""What changes sectors, worlds and the crew's route."""

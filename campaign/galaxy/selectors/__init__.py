"""What is read of sectors, worlds and the crew's route."""

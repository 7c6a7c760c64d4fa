"""Every ship and vehicle: its crew, its cargo, where it is and its history."""

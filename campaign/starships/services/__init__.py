"""Running a ship or a vehicle. Any member can work aboard one, whoever owns it."""

"""What throws and keeps encounters, animals and people."""

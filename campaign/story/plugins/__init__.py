"""What people, factions and jobs plug into the apps below."""

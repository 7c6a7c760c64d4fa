"""What the crew meets: animals, people and ships."""

"""Reading fights: the scene that the rules work on, and what each person may see of it."""

"""Reading ships and battles: what the rules work on, and what pages show."""

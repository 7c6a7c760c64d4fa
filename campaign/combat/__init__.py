"""The table: the dice log, and the combat tracker that every game shares."""

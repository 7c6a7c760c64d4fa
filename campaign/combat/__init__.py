"""The table: the dice log, fights, and the tracker that fights and fleet battles share."""

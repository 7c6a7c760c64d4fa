"""The forms for throwing encounters, following them up, and editing what is kept."""

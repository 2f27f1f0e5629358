"""A message on its way in, through a turn, and out."""

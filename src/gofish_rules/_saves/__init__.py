"""Saves: a game as the record of its actions, as text and in a file."""

"""`gofish play`. `command.py` reads the arguments, and `game.py` has the loop."""

"""The `gofish` command: arguments and printing."""

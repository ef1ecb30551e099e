"""Reading what `to_dict` methods write, and the JSON Schema and the lobby that describe it."""

"""States, views and `apply`: the machinery that plays whatever the rules say."""

"""The game itself: rules, hooks, states, views and `apply`. It knows no house rule."""

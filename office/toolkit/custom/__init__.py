"""Tools that the agent writes for itself. Their code runs only in a child, and is kept only once approved."""

"""Pages for a phone: what they hold, how they are drawn, and where they are kept."""

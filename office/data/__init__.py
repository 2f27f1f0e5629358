"""The user's data as a whole: backing it up, restoring it, and bringing it over from elsewhere."""

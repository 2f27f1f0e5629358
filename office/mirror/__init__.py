"""What a person's own messages say about them."""

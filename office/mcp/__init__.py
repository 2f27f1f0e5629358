"""The Model Context Protocol, client side: its transports, its two eras, and one server's life."""

"""The web console: its page in `static/`, and the routes that the page reads and acts through."""

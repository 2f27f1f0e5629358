"""The router: a container for each person, and the side of it that runs in each container."""

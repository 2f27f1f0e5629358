"""One file for each place where people write to the agent."""

"""The one engine that runs plans and workflows, and what it stands on."""

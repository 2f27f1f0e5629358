"""The daemon looking after itself: checks, mending, the audit, the heartbeat and the service units."""

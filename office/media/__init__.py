"""Pictures, sound, video and documents. What decodes them runs in a child process, never in the daemon."""

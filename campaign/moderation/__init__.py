"""The moderator's services. Each checks its own permission, and writes in the public log."""

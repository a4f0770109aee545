"""A campaign as one file: to be checked, or to be moved to another server."""

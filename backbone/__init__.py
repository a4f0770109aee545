"""Django plumbing that every app shares. It knows nothing of players or games."""

"""One module a kind of system, with its figures and its behaviour."""

"""One module a weapon, with its figures and its behaviour."""

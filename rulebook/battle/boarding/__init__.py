"""Taking ships: boarding, prizes, striking the colours, and cripples (X13-X18, C21)."""

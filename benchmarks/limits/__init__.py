"""Every limit, passed by each way in."""

"""What a battle is made of: its state, pieces, events, options and geometry. It holds no rule."""

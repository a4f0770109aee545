"""Computer players. A view goes in and orders come out; none sees the true state."""

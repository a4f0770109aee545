"""What plug-ins call and register with: the step, hooks, damage, gunnery, flight and effects."""

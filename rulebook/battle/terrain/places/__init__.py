"""Where a defender may choose to fight: worlds, gas giants and belts."""

"""What ships do besides flying and firing: arriving, leaving, docking and ramming."""

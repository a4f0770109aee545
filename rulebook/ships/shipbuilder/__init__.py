"""Importing the files of the Full Thrust Ship Builder, which follows a later edition (D23-D26)."""

"""The library and the designer."""

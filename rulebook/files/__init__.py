"""Reading the files that people write: bytes to text, text to tables, tables to values."""

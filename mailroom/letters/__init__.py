"""What each mail says. A letter is a list of blocks, laid out as both text and HTML."""

"""The Splaarg (Z2-Z13): spinning saucers with strange weapons, which dock in pairs."""

"""The Sa'Vasku in battle (A19-A34)."""

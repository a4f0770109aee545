"""The Kra'Vak in battle (A2, A5-A12)."""

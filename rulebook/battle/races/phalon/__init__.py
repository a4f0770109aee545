"""The Phalons in battle (A13-A18)."""

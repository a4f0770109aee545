"""Accounts, seats, invitations, API tokens and the outbox."""

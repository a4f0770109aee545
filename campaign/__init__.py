"""Campaigns: their seats, orders, turns and reports."""

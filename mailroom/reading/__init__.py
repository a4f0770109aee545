"""From the bytes of a mail to the orders that its writer meant."""

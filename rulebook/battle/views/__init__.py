"""What a side knows, and the displays, reports and answers that are drawn from that."""

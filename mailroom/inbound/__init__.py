"""Mail in: three ways into `receive`, and what is then done with each message."""

"""The rows that tell a campaign's story: writing them, and reading them through `gate`."""

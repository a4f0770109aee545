"""The baselines: what DRF and Channels do with no game behind them, in the same processes."""

"""Ship designs: construction, prices, the design file, doctrine and the stock navies."""

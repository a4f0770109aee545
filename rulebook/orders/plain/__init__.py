"""Orders in plain words: the stage between what a player typed and the strict grammar.

A line is cut into `tokens`. Its sentences are matched against the `phrasings` of each order, with
the names in the writer's `lexicon`, and every way of matching is kept. `meaning` turns a match
into orders. One reading is taken; anything else is left to `questions`, which tells a line that
may be an order from chat.
"""

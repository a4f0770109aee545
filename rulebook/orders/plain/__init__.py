"""Orders in plain words: the stage between what a player typed and the strict grammar.

`text` and `paragraphs` give each line what its neighbours settle about it. A `line` is cut into
`tokens`, and its `sentences` are matched against the `phrasings` of each order, with the names in
the writer's `lexicon`. Every way of matching is kept, and `meaning` turns each into orders. One
reading is taken. Anything else is left to `questions`, and `suspicion` tells it from chat.
"""

pytest_plugins = [
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.commits",
    "tests.support.server",
]

"""The Django project: settings, routes, start-up and the `admiralty` command."""

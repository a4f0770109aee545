"""One function for each action, with its permission check. Pages, API and mail call these."""

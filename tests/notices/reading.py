from players import notices


def flagged(reader):
    """The headlines of a person's unseen notices, the newest first."""
    unseen = notices.notices_of(reader, unseen=True)
    return [notices.told(each).notice.headline for each in unseen]

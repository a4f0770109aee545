import asyncio
import time

from admiralty.channel_layer import ThreadSafeChannelLayer


def test_a_page_left_open_for_a_week_still_hears(monkeypatch):
    async def listen():
        layer, week_later = ThreadSafeChannelLayer(), time.time() + 7 * 24 * 3600
        await layer.group_add("campaign", "page")
        monkeypatch.setattr(time, "time", lambda: week_later)
        await layer.group_send("campaign", {"type": "changed"})
        return await asyncio.wait_for(layer.receive("page"), 5)

    assert asyncio.run(listen()) == {"type": "changed"}

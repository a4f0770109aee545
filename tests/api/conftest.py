from tests.campaign.conftest import game  # noqa: F401
from tests.tabletop.conftest import club  # noqa: F401

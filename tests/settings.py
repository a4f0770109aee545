"""The real settings, kept apart from any real data and from other test processes."""

import atexit
import os
import shutil
import tempfile
import uuid

_run = f"admiralty_test_{uuid.uuid4().hex[:10]}"
_data = tempfile.mkdtemp(prefix="admiralty-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in (
    "ADMIRALTY_URL",
    "ADMIRALTY_LISTEN",
    "ADMIRALTY_BACKUP_FOLDER",
    "ADMIRALTY_BACKUPS_KEPT",
    "ADMIRALTY_HOSTS",
    "ADMIRALTY_SECRET_KEY",
    "ADMIRALTY_LOG_FORMAT",
    "ADMIRALTY_METRICS_TOKEN",
    "EMAIL_URL",
    "IMAP_URL",
    "ADMIRALTY_WEBHOOK_NETWORKS",
    "ADMIRALTY_MAIL_PROVIDER",
):
    os.environ.pop(_name, None)
os.environ.update(ADMIRALTY_DATA=_data, ADMIRALTY_REDIS_PREFIX=_run)

from admiralty.settings import *  # noqa: E402, F403
from admiralty.settings import DATABASES, SCALED  # noqa: E402

# On SQLite a file, not memory, so that threads lock each other out as they do in earnest.
DATABASES["default"]["TEST"] = {"NAME": _run if SCALED else f"{_data}/test.sqlite3"}
if not SCALED:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of the static files.
# Players in different tests share ids, and so would share an allowance.
API_RATE = PAGE_RATE = 0

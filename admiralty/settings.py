"""Settings for both profiles. docs/hosting.md lists what a host can change."""

import os
import re
import warnings
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from admiralty import addresses, data_folder, logs, profiles, service_urls, settings_file
from backbone.limits import MB
from backbone.processes import cores

env = environ.Env()


def _whole_number(name: str, default: int, meaning: str) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a number of {meaning}, or 0")
    return int(text)


# A wheel keeps templates/, static/ and docs/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_folder.locate()
STORED_SETTINGS = settings_file.load(DATA_DIR)

# Read as they stand: `env` would take a secret that starts with "$" for another variable's name.
SECRET_KEY = os.environ.get("ADMIRALTY_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("ADMIRALTY_DEBUG", False)

# Addresses. With no ADMIRALTY_URL, `serve` completes these from its --host and --port.

PUBLIC_URL = addresses.public_url(url) if (url := env.str("ADMIRALTY_URL", "")) else ""
LISTEN = addresses.host_and_port(env.str("ADMIRALTY_LISTEN", "") or addresses.USUAL_LISTEN)
BASE_URL = PUBLIC_URL or addresses.listening_url(*LISTEN)
ALLOWED_HOSTS = [
    *addresses.LOOPBACK_NAMES,
    addresses.host_of(BASE_URL),
    *env.str("ADMIRALTY_HOSTS", "").replace(",", " ").split(),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

if BASE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = BASE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)$"]  # They are asked from behind the proxy.
    # Believed from anyone, or an unlisted proxy would loop. A liar only misses their own redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS = env.bool("ADMIRALTY_HSTS_PRELOAD", False)
    if not SECURE_HSTS_PRELOAD:
        # These two bind the host's other sites, for years, so they are the host's to choose.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Store, jobs and live updates.

REDIS_PREFIX = env.str("ADMIRALTY_REDIS_PREFIX", "admiralty")
_profile = profiles.choose(
    DATA_DIR,
    database_url=os.environ.get("DATABASE_URL", ""),
    redis_url=os.environ.get("REDIS_URL", ""),
    redis_prefix=REDIS_PREFIX,
)
SCALED = _profile.scaled
DATABASES = {"default": _profile.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": _profile.channel_layer}

BACKUPS_KEPT = _whole_number("ADMIRALTY_BACKUPS_KEPT", 14, "nightly backups")
BACKUP_DIR = DATA_DIR / Path(env.str("ADMIRALTY_BACKUP_FOLDER", "") or "backups").expanduser()

SWEEP_SECONDS = 10
# Each core costs up to two child processes, and SQLite has only one writer.
EMBEDDED_CORES = min(cores(), 4)
CELERY_BROKER_URL = _profile.broker_url
CELERY_BROKER_TRANSPORT_OPTIONS = _profile.broker_options
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
# A worker only sorts tasks into its lanes, so a limit would let one lane hold up another.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_BEAT_SYNC_EVERY = 1  # Its health check looks at the age of the schedule file.
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "backbone.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": SWEEP_SECONDS},
    }
}

# Django.

OUR_APPS = [
    "admiralty",
    "mailroom",
    "webhooks",
    "advice",
    "campaign",
    "tactical",
    "shipyard",
    "players",
    "manual",
    "backbone",
]
INSTALLED_APPS = [
    *OUR_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "backbone.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "admiralty.admission.admit_requests",
    "backbone.api.etags.tag_answers",
    "backbone.form_keys.forms_act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "backbone.api.idempotency.writes_act_once",
    "backbone.api.patience.wait_out_steps",
    "players.middleware.player_time_zone",
    "players.views.again.hold_lapsed_forms",
    "backbone.middleware.ErrorPagesMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "admiralty.urls"
CSRF_FAILURE_VIEW = "players.views.again.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["backbone.form_tags"],
        },
    }
]
FORM_RENDERER = "backbone.forms.SiteFormRenderer"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
# WhiteNoise hands ASGI a plain file iterator, which Django serves correctly but remarks upon.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LOG_FORMAT = env.str("ADMIRALTY_LOG_FORMAT", "").strip().lower() or "text"
LOGGING = logs.configuration(LOG_FORMAT, env.str("ADMIRALTY_LOG_LEVEL", ""))
METRICS_TOKEN = os.environ.get("ADMIRALTY_METRICS_TOKEN", "").strip()

# Accounts.

SIGN_UP_IS_OPEN = not env.bool("ADMIRALTY_CLOSED", False)
AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "players:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 3600
SESAME_MAX_AGE = timedelta(days=3)

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By the pair, so that a rival cannot lock a player out, nor one player a whole club room.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "players.lockout.attempted_name"
AXES_LOCKOUT_CALLABLE = "players.lockout.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

# Mail.

_provider = env.str("ADMIRALTY_MAIL_PROVIDER", "").lower()
_relay = os.environ.get("EMAIL_URL", "").strip()
MAIL_IS_SET_UP = bool(_provider or _relay)
vars().update(service_urls.email_settings(_relay or "consolemail://"))
if _provider:
    EMAIL_BACKEND = f"anymail.backends.{_provider}.EmailBackend"
ANYMAIL = {
    name.removeprefix("ANYMAIL_"): value
    for name, value in os.environ.items()
    if name.startswith("ANYMAIL_") and value
}
EMAIL_TIMEOUT = 20
MAIL_FROM = env.str("ADMIRALTY_MAIL_FROM", "").strip()
DEFAULT_FROM_EMAIL = MAIL_FROM or "Admiralty <admiralty@localhost>"
MAIL_REPLY_TO = env.str("ADMIRALTY_MAIL_REPLY_TO", "") or DEFAULT_FROM_EMAIL
MAIL_PLUS_ADDRESSES = not env.bool("ADMIRALTY_MAIL_NO_PLUS", False)
IMAP_URL = service_urls.imap_url(os.environ.get("IMAP_URL", "").strip())
if ANYMAIL.get("WEBHOOK_SECRET"):
    DATA_UPLOAD_MAX_MEMORY_SIZE = 30 * 1024 * 1024  # A 10 MB mail, as a provider encodes it.

# The API.

API_RATE = _whole_number("ADMIRALTY_API_RATE", 1200, "requests a minute")
PAGE_RATE = _whole_number("ADMIRALTY_PAGE_RATE", 1200, "requests a minute")
RATES_REDIS_URL = _profile.broker_url if SCALED else ""
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
BODY_LIMITS = [(r"/api/", 5 * MB // 2), (r"", 32 * MB)]
FILE_UPLOAD_MAX_MEMORY_SIZE = MB // 4  # A larger body waits for its turn on disk.

_origins = env.str("ADMIRALTY_CORS_ORIGINS", "").replace(",", " ").split()
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin.rstrip("/").lower() for origin in _origins if origin != "*"]
if not all(re.fullmatch(r"https?://[^/]+", origin) for origin in CORS_ALLOWED_ORIGINS):
    raise ImproperlyConfigured(
        "ADMIRALTY_CORS_ORIGINS must be *, or origins such as https://maps.example.org"
    )
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-none-match",
]
CORS_EXPOSE_HEADERS = ["etag", "idempotent-replayed", "link", "retry-after", "x-total-count"]

try:
    _networks = env.str("ADMIRALTY_WEBHOOK_NETWORKS", "").replace(",", " ").split()
    WEBHOOK_NETWORKS = [ip_network(network, strict=False) for network in _networks]
except ValueError as error:
    raise ImproperlyConfigured(f"ADMIRALTY_WEBHOOK_NETWORKS: {error}") from None

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "players.authentication.TokenAuthentication",
        "players.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "rest_framework.permissions.IsAuthenticated",
        "players.scopes.WithinTokenLimits",
    ],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["backbone.api.bodies.StructRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "backbone.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
KNOX_TOKEN_MODEL = "knox.AuthToken"
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Admiralty",
    "DESCRIPTION": "Full Thrust campaigns. Make a token on your account page.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["backbone.api.schema.add_struct_components"],
}

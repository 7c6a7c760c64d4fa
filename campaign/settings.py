"""Everything that differs between sites comes from the environment; see docs/hosting.md."""

from copy import deepcopy
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from campaign.core import site_address
from campaign.hosting import data_folder, secret_key
from campaign.notifications import mail_settings

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.find()
if env.str("DATABASE_URL", ""):  # No command has to create the database, so none makes the folder.
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = secret_key.read_or_create(DATA_DIR)
DEBUG = env.bool("SHORELEAVE_DEBUG", False)

# Read the public address with `site_address.public()`: the owner can also save one on a page.
SITE_URL = env.str("SHORELEAVE_URL", "").strip().rstrip("/")
if SITE_URL:
    try:
        if "://" not in SITE_URL or urlsplit(SITE_URL).path:
            raise ValueError(SITE_URL)
        SITE_URL = site_address.cleaned(SITE_URL)
    except ValueError:
        raise ImproperlyConfigured(
            "Write SHORELEAVE_URL as https://crew.example.org, with no path."
        ) from None
try:
    TRUSTED_PROXIES = [
        ip_network(each, strict=False)
        for each in env.str("SHORELEAVE_PROXIES", "").replace(",", " ").split()
    ]
except ValueError:
    raise ImproperlyConfigured("Write SHORELEAVE_PROXIES as 192.168.1.5, 10.0.0.0/8.") from None

# `hosting.arrivals` checks the host, redirects to HTTPS, and lets cookies work over plain HTTP.
ALLOWED_HOSTS = ["*"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
SECURE_HSTS_SECONDS = 60 * 60 * 24 * 30
# W008 asks for that redirect. The others would bind hosts that are not this site's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]

INSTALLED_APPS = [
    "campaign.core",
    "campaign.pictures",
    "campaign.players",
    "campaign.crews",
    "campaign.live",
    "campaign.ledger",
    "campaign.characters",
    "campaign.market",
    "campaign.sessions",
    "campaign.notifications",
    "campaign.galaxy",
    "campaign.combat",
    "campaign.encounters",
    "campaign.starships",
    "campaign.maps",
    "campaign.fleet",
    "campaign.journal",
    "campaign.story",
    "campaign.screen",
    "campaign.plot",
    "campaign.offline",
    "campaign.homebrew",
    "campaign.games.machinations",
    "campaign.games.nameless",
    "campaign.games.mother",
    "campaign.dashboard",
    "campaign.archive",
    "campaign.hosting",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.core.joined_files.serve_joined_files",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.hosting.arrivals.admit",
    "campaign.pictures.middleware.serve_pictures",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "campaign.offline.middleware.name_the_account",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.core.pages.vary_on_htmx",
    "campaign.players.middleware.local_time",
    "campaign.core.redirects.follow_redirect",
    "campaign.offline.middleware.answer_waiting_forms",
    "campaign.core.request_limits.refuse_oversized",
    "campaign.crews.idempotency.only_once",
    "campaign.screen.middleware.back_to_the_screen",
]

ROOT_URLCONF = "campaign.urls"
WSGI_APPLICATION = "campaign.asgi.site"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaign.core.templatetags.common",
                "campaign.core.templatetags.components",
                "campaign.core.templatetags.sharing",
                "campaign.crews.templatetags.campaigns",
                "campaign.journal.templatetags.journal",
                "campaign.pictures.templatetags.pictures",
                "django.contrib.humanize.templatetags.humanize",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.crews.access.membership_context",
            ],
        },
    }
]
FORM_RENDERER = "campaign.core.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaign.core.paths.StaticFiles"},
}
WHITENOISE_USE_FINDERS = True
# Browsers keep these files for good. The map's modules import each other by plain names, and so
# are left out. A font or a picture that a stylesheet names needs a new name if it changes.
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else r"^/static/(?!map/)"

# `campaign.core.request_limits` has the limits on a request. This one is for what is not a file.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        # The GM screen opens the site's other pages in a side panel.
        "frame-src": [SELF],
        "frame-ancestors": [SELF],
    }
}

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db()}
else:
    DATABASES = {"default": {"ENGINE": "sqlite", "NAME": DATA_DIR / data_folder.DATABASE}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "campaign.hosting.sqlite_backend"
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        # SQLite has no row locks. Taking its write lock first stands in for the campaign's.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # A restore tells its own connections from a running site's by this.
    DATABASES["default"].setdefault("OPTIONS", {})["application_name"] = f"shoreleave-{uuid4()}"
    DATABASES["default"]["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": 12,
        "timeout": 10,
        # The pool doubles its wait between tries. Giving up lets the next request start afresh.
        "reconnect_timeout": 3,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")

# The cache holds counts of wrong passwords. It is never in Redis, whose loss must stop nobody.
if "sqlite" not in DATABASES["default"]["ENGINE"]:
    DATABASES["cache"] = deepcopy(DATABASES["default"])
    DATABASE_ROUTERS = ["campaign.core.cache.CacheRouter"]
    CACHE = {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cache"}
elif REDIS_URL:  # Several processes share one SQLite file, which takes one writer at a time.
    CACHE = {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": str(DATA_DIR / "cache"),
    }
else:
    CACHE = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
# A full cache drops entries, so a flood of made-up usernames could lift a real one's lockout.
CACHES = {"default": {**CACHE, "OPTIONS": {"MAX_ENTRIES": 20_000}}}

SWEEP_SECONDS = 3
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 1, "socket_timeout": 2, "max_retries": 0}
    if REDIS_URL
    else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # A worker waits for Redis, however long it is away.
# Or Celery would close the pool after each task. `campaign.celery` gives the connection back.
CELERY_DB_REUSE_MAX = 1000
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SCHEDULER = "campaign.hosting.scheduler:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
    for task in (
        "campaign.sessions.tasks.sweep",
        "campaign.notifications.tasks.send_mail",
        "campaign.notifications.tasks.post_to_discord",
        "campaign.notifications.tasks.push_to_devices",
    )
}
CELERY_BEAT_SCHEDULE |= {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in (
        ("campaign.archive.tasks.import_waiting", SWEEP_SECONDS),
        ("campaign.hosting.tasks.back_up", 60),
        ("campaign.hosting.tasks.clear_up", 60),
    )
}
# What is slow, or waits on other people's servers, has its own queue, and never delays a payout.
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in ("celery", "dispatch")}
CELERY_TASK_ROUTES = {
    f"campaign.{app}.*": {"queue": "dispatch"} for app in ("notifications", "archive", "hosting")
}

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90
ACCOUNT_ADAPTER = "campaign.players.allauth_adapter.Adapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# allauth's own generator copies each address to a table of its own, where it outlives a change.
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_SESSION_REMEMBER = True
# A whole group signs in from one address on game night, so only failures count.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "30/m/ip,5/5m/key",
    "reset_password_from_key": None,
    "wrong_link": "30/m/ip",
    "wrong_token": "30/m/ip",
}

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", ""))
if MAIL_IS_SET_UP:
    if not (SITE_URL or (DATA_DIR / site_address.FILE_NAME).exists()):
        raise ImproperlyConfigured(
            "EMAIL_URL needs SHORELEAVE_URL, or a saved public address, for the links in the mail."
        )
    vars().update(mail_settings.read(env.str("EMAIL_URL")))
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or lazy(site_address.mail_sender, str)()

DISCORD_API = "https://discord.com/api/v10"
# Notifications are posted only to these: Google's, Mozilla's, Apple's and Microsoft's.
PUSH_SERVICES = (
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.players.authentication.LimitedTokenAuthentication"
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.core.api.handle_exception",
    "PAGE_SIZE": 50,
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Shore Leave",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ShareEnum": "campaign.sessions.models.Share.choices",
        "JobStateEnum": "campaign.story.models.JobState.choices",
    },
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},
        "httpx": {"level": "WARNING"},  # It logs each URL, and a webhook's holds its token.
    },
}

"""All settings. docs/operators/running.md lists those that come from the environment."""

from typing import Any

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from freecell_site.operations import environment
from freecell_site.operations.data_dir import (
    open_data_dir,
    private_file,
    private_folder,
    secret_key,
)
from games.store.deadline import DATABASE_SECONDS

DATA_DIR = open_data_dir()

SECRET_KEY = environment.text("FREECELL_SECRET_KEY") or secret_key(DATA_DIR)
SECRET_KEY_IS_GENERATED = not environment.text("FREECELL_SECRET_KEY")
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.words("FREECELL_ALLOWED_HOSTS")]
RATE_LIMITS_ON = environment.text("FREECELL_RATE_LIMITS").lower() != "off"

TRUSTED_PROXIES = environment.networks("FREECELL_TRUSTED_PROXIES")
if PUBLIC_URL := environment.origin("FREECELL_PUBLIC_URL"):
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two ask for HSTS on every subdomain and in browsers' built-in lists. That would bind
    # the operator's other sites, and takes months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "freecell_site",
    "frontend",
    "training",
    "contests",
    "leaderboard",
    "curation",
    "games",
    "allauth",
    "allauth.account",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "freecell_site.http.middleware.limit_pictures",
    "freecell_site.http.repeats.answer_once",
    "accounts.sessions.OwnCookiesMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "freecell_site.http.middleware.RefusalPages",
    "frontend.viewer.never_store_pages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "freecell_site.urls"
ASGI_APPLICATION = "freecell_site.asgi.application"
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# Derived tables, written with the first and the last event of each game.
GAME_PROJECTORS = [
    "games.store.summaries.Summaries",
    "leaderboard.projectors.Results",
    "training.puzzles.results.PuzzleResults",
]
# Derived tables that take in ended games afterwards, in order. See `games.store.following`.
FOLLOWERS = [
    "leaderboard.best_wins.BestWins",
    "contests.ladder.standings.LadderStandings",
    "training.puzzles.settled.SettledSkills",
]
# The modules that answer the questions in `games.hooks`.
GAME_HOOKS = {
    "secrecy": "contests.secrecy",
    "attempts": "contests.attempts",
    "seals": "contests.seals",
    "rated_deals": "curation.published",
    "skills": "training.puzzles.skills",
}
# Each refuses help with a position that the player is in the middle of attempting.
ATTEMPT_GUARDS = [
    "contests.secrecy.refuse_during_attempt",
    "training.puzzles.playing.refuse_during_puzzle",
]
PLAYER_ROWS = [
    "contests.player_rows",
    "contests.clubs.player_rows",
    "contests.ladder.player_rows",
    "contests.tournaments.player_rows",
    "training.puzzles.player_rows",
]
# What `verify` and `rebuild` check, besides the projectors' tables.
AUDITS = [
    "contests.seals.audit_marks",
    "contests.clubs.scoresheets.audit_scoresheets",
    "training.puzzles.ratings.audit_ratings",
]
# The worker's threads, each with the steps that it takes in turn. See `games.jobs.worker`.
WORKER_THREADS = {
    "deadlines": [
        "contests.overdue.end_overdue_attempts",
        "contests.ladder.cut_short.end_one",
        "contests.seals.forget_old_marks",
        "contests.clubs.weekly.schedule_one",
    ],
    "followers": ["games.store.following.follow_some", "training.puzzles.ratings.update_one"],
    "chores": ["games.jobs.chores.work_on_one"],
    "solver": [
        "games.help.reviews.work_out_one",
        "contests.ladder.stock.restock",
        "contests.tournaments.drawing.draw_ahead",
        "curation.candidates.verify_one",
        "curation.candidates.advance_one_search",
        "training.insights.studying.study_one",
    ],
}

DATABASE = environment.database("DATABASE_URL") or {
    "ENGINE": "sqlite3",
    "NAME": private_file(DATA_DIR / "freecell.db"),
}
if DATABASE["ENGINE"].endswith("sqlite3"):
    DATABASE["ENGINE"] = "freecell_site.databases.sqlite3"
    DATABASE["CONN_MAX_AGE"] = None
    DATABASE["OPTIONS"] = {
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            # Without it, macOS reports a commit as saved while it is in the drive's cache.
            "PRAGMA fullfsync=ON;"
            # A server makes its checkpoints in the background, long before this.
            "PRAGMA wal_autocheckpoint=10000"
        ),
        # A deferred transaction that meets another writer fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
    }
else:
    DATABASE["ENGINE"] = "freecell_site.databases.postgresql"
    DATABASE["CONN_HEALTH_CHECKS"] = True
    DATABASE["OPTIONS"] = {
        "connect_timeout": DATABASE_SECONDS,
        # The pool's pauses between attempts double until `reconnect_timeout`. Left at five minutes,
        # it would stay away for up to as long again as the database had been down.
        "pool": {
            "min_size": 1,
            "max_size": 16,
            "timeout": DATABASE_SECONDS,
            "reconnect_timeout": 2,
        },
        **DATABASE.get("OPTIONS", {}),
    }
DATABASES = {"default": DATABASE}

# One process pushes to its own sockets directly, so it needs no layer.
CHANNEL_LAYERS: dict[str, Any] = {}
REDIS_URL = environment.service_url("REDIS_URL", "redis://host:6379", ["redis", "rediss", "unix"])
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # The core layer times out idle sockets and drops messages past its capacity.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "freecell"},
    }

SESSION_ENGINE = "accounts.sessions"
# The cookie is a guest's only key to their games, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60

# In the session, so that signing out takes unread messages with it.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 60 * 60
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
# An address serves only to reset a password, so a family may share one.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_FORMS = {
    "signup": "frontend.account.forms.SignUp",
    "login": "frontend.account.forms.SignIn",
    "change_password": "frontend.account.forms.ChangePassword",
    "reset_password": "frontend.account.forms.AskForReset",
    "reset_password_from_key": "frontend.account.forms.ResetPassword",
}
# Tight for one name or mailbox (`key`), and loose for an address, which a school may share.
GUESSING_LIMITS = {
    "login": "300/m/ip",
    "login_failed": "200/5m/ip,10/5m/key",
    "signup": "300/h/ip",
    "change_password": "10/5m/user",
    "reset_password": "100/h/ip,5/h/key",
    "reset_password_from_key": "100/m/ip",
    "confirm_address": "10/h/user,100/h/ip,5/h/key",
}
ACCOUNT_RATE_LIMITS = GUESSING_LIMITS if RATE_LIMITS_ON else False
# allauth counts in the cache. The database is shared by every process, and needs no Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # A full cache drops entries, and a guesser's count could be among them.
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},
    }
}

LOG_FORMAT = environment.choice("FREECELL_LOG_FORMAT", "text", "json")
LOG_LEVEL = environment.choice("FREECELL_LOG_LEVEL", "warning", "info", "error").upper()

MAIL = environment.mail("EMAIL_URL")
MAIL_DELIVERY_BACKEND = MAIL.pop("EMAIL_BACKEND")
globals().update(MAIL)
SENDS_MAIL = bool(environment.text("EMAIL_URL").strip())
if not SENDS_MAIL and (PUBLIC_URL or LOG_FORMAT == "json"):
    # Here the console is a log that is kept, and a reset link is as good as a password.
    MAIL_DELIVERY_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = private_folder(DATA_DIR / "mail")
EMAIL_BACKEND = "freecell_site.operations.mail.BackgroundMail"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("FREECELL_EMAIL_FROM") or "FreeCell <freecell@localhost>"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.viewer.context",
                "frontend.account.emails.context",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "freecell_site.http.static_files.BundlingStorage"},
}
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["freecell_site.http.api.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["freecell_site.http.api.json.JsonRenderer"],
    # Otherwise the schema's view copies any `?version=` into a header.
    "ALLOWED_VERSIONS": ["v1"],
    "DEFAULT_SCHEMA_CLASS": "freecell_site.http.api.schema.Schema",
    "EXCEPTION_HANDLER": "freecell_site.http.api.errors.handle",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "FreeCell",
    "DESCRIPTION": "Get a token from `POST guests`, start a game, and send it commands.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "freecell_site.operations.logs.TextFormatter"},
        "json": {"()": "freecell_site.operations.logs.JsonFormatter"},
    },
    "filters": {
        "not_health_checks": {"()": "freecell_site.operations.logs.NotHealthChecks"},
        "not_repeats": {"()": "freecell_site.operations.logs.NotRepeats"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": LOG_FORMAT,
            "filters": ["not_repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},
    # Refusals are part of play; only the server's own failures are worth a line.
    "loggers": {
        "freecell": {"level": LOG_LEVEL},
        "django": {"level": "NOTSET"},
        # It reports each attempt to connect. The failure that follows is logged once.
        "psycopg.pool": {"level": "ERROR"},
        "django.request": {"level": "ERROR", "filters": ["not_health_checks"]},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

# `docker compose up`, then open http://localhost:8000/
# Only the proxy is published, and only to this machine. docs/operators/operations.md puts it on the internet.

x-freecell: &freecell
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:-freecell}@postgres:5432/freecell
    REDIS_URL: redis://redis:6379
    FREECELL_PUBLIC_URL: ${FREECELL_PUBLIC_URL:-}
    FREECELL_SECRET_KEY: ${FREECELL_SECRET_KEY:-}
    FREECELL_ALLOWED_HOSTS: ${FREECELL_ALLOWED_HOSTS:-}
    # Wherever Docker puts the proxy. The apps publish no port, so no client reaches them directly.
    FREECELL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    FREECELL_RATE_LIMITS: ${FREECELL_RATE_LIMITS:-on}
    FREECELL_LOG_FORMAT: json
    FREECELL_LOG_LEVEL: ${FREECELL_LOG_LEVEL:-info}
    EMAIL_URL: ${EMAIL_URL:-}
    FREECELL_EMAIL_FROM: ${FREECELL_EMAIL_FROM:-}
  # Holds the generated secret key, so every service signs with the same one.
  volumes: ["data:/data"]
  networks: [front, back]
  logging: &logging
    driver: local

x-app: &app
  <<: *freecell
  command: freecell serve --host 0.0.0.0 --port 8000 --no-setup --no-worker --metrics 0.0.0.0:9000
  depends_on:
    setup: {condition: service_completed_successfully}
    redis: {condition: service_started}
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz", timeout=5)
    interval: 10s
    start_period: 60s
  stop_grace_period: 30s
  restart: unless-stopped

services:
  proxy:
    image: caddy:2
    command: caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports:
      - "${FREECELL_HTTP_PORT:-127.0.0.1:8000}:80"
      - "${FREECELL_HTTPS_PORT:-127.0.0.1:8443}:443"
    environment:
      FREECELL_SITE: ${FREECELL_PUBLIC_URL:-http://}
      FREECELL_UPSTREAMS: app1:8000 app2:8000
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    depends_on:
      app1: {condition: service_healthy}
      app2: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "80"]
      interval: 10s
    logging: *logging
    stop_grace_period: 30s
    restart: unless-stopped

  # One for each core. Name any more in FREECELL_UPSTREAMS too.
  app1: *app
  app2: *app

  worker:
    <<: *freecell
    command: freecell worker
    depends_on:
      setup: {condition: service_completed_successfully}
    healthcheck:
      test: ["CMD", "freecell", "migrate", "--check"]
      interval: 60s
    restart: unless-stopped

  setup:
    <<: *freecell
    command: freecell setup
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    # A failed statement, quoted in the log, could hold a session key.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-freecell}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]
    shm_size: 256mb
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "freecell"]
      interval: 2s
      retries: 30
    logging: *logging
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds only notices between processes and the limits' counts, so there is nothing to keep.
    command: redis-server --save ""
    networks: [back]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 10s
    logging: *logging
    restart: unless-stopped

networks:
  front:
  back:
    internal: true

volumes:
  certificates:
  data:
  postgres:

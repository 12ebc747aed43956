# `docker compose up`, then open http://localhost:8000/
# Only the game is published, and only to this machine. See docs/running.md.
services:
  app:
    build: .
    ports: ["${FREECELL_LISTEN:-127.0.0.1:8000}:8000"]
    environment:
      DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:-freecell}@postgres/freecell
      REDIS_URL: redis://redis
      FREECELL_ALLOWED_HOSTS: ${FREECELL_ALLOWED_HOSTS:-localhost}
    volumes: ["data:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-freecell}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "freecell"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    # It carries only notices between processes, so there is nothing to keep.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

volumes:
  data:
  postgres:

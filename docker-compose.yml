# The scaled profile. Put your settings in .env beside this file: see docs/hosting.md.
name: admiralty

x-admiralty: &admiralty
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  logging: { driver: local } # It rotates, where the default would fill the disk.
  env_file:
    - { path: .env, required: false } # Other settings pass through as they are.
  environment:
    DATABASE_URL: postgres://admiralty:${POSTGRES_PASSWORD:-admiralty}@postgres/admiralty
    REDIS_URL: redis://redis/0
    ADMIRALTY_URL: ${ADMIRALTY_URL:-http://localhost:8000}
    ADMIRALTY_HOSTS: ${ADMIRALTY_HOSTS:-}
    ADMIRALTY_API_RATE: ${ADMIRALTY_API_RATE:-}
    ADMIRALTY_CORS_ORIGINS: ${ADMIRALTY_CORS_ORIGINS:-}
    ADMIRALTY_WEBHOOK_NETWORKS: ${ADMIRALTY_WEBHOOK_NETWORKS:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
  volumes:
    - data:/data # The secret key, which they must all share.

# `web` migrates the database, so the others wait for it.
x-after-web: &after-web
  web: { condition: service_healthy }

services:
  web:
    <<: *admiralty
    command: serve --host 0.0.0.0
    ports:
      - ${ADMIRALTY_PUBLISH:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *admiralty
    command: worker
    depends_on: *after-web
    healthcheck:
      test: celery -A admiralty.celery inspect ping --destination celery@$$(hostname) --timeout 5
      interval: 60s
      timeout: 20s
      start_period: 30s

  beat:
    <<: *admiralty
    command: beat
    depends_on: *after-web
    healthcheck:
      test: find /data -name 'beat-schedule*' -mmin -2 | grep -q .
      interval: 60s
      start_period: 30s

  odds:
    <<: *admiralty
    command: odds
    cpu_shares: 32 # Against 1024 for each of the others, so that it gives way to a turn.
    depends_on: *after-web

  smtp:
    <<: *admiralty
    command: smtpd --host 0.0.0.0
    ports:
      - ${ADMIRALTY_PUBLISH_SMTP:-127.0.0.1:2525}:2525
    depends_on: *after-web
    healthcheck:
      test: python -c "import smtplib; smtplib.SMTP('127.0.0.1', 2525).quit()"
      interval: 60s
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: admiralty
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-admiralty}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username admiralty
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  data:
  postgres:
  redis:

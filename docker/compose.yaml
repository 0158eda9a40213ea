# An office on one Docker host. docs/operations.md says how to make the four passwords in .env.
name: staffroom

x-environment: &environment
  DATABASE_URL: postgres://staffroom:${OFFICE_PASSWORD:?see docs/operations.md}@postgres:5432/staffroom
  REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/operations.md}@redis:6379/0
  STAFFROOM_LOG: json
  # These are passed on only if they are set.
  STAFFROOM_URL:
  STAFFROOM_PROXIES:
  STAFFROOM_METRICS_TOKEN:
  STAFFROOM_FILES:
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_DEFAULT_REGION:
  AWS_ENDPOINT_URL:

x-office: &office
  image: staffroom
  pull_policy: never
  environment: *environment
  volumes:
    - data:/data
    - models:/models
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  stop_grace_period: 2m # for an outside effect that has begun
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-pulse: &pulse
  test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]
  interval: 20s
  start_period: 1m

services:
  migrate:
    <<: *office
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [staffroom, migrate, --grant, staffroom]
    environment:
      <<: *environment
      DATABASE_URL: postgres://staffroom_owner:${OWNER_PASSWORD:?see docs/operations.md}@postgres:5432/staffroom
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *office
    command: [staffroom, serve, --host, 0.0.0.0, --processes, "2"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 15s
      start_period: 1m

  actions:
    <<: *office
    command: [staffroom, worker, actions, --alive-file, /tmp/alive]
    healthcheck: *pulse

  worker:
    <<: *office
    command: [staffroom, worker, chat, files, downloads, --alive-file, /tmp/alive]
    healthcheck: *pulse

  models:
    <<: *office
    command: [staffroom, worker, models, --alive-file, /tmp/alive]
    healthcheck: *pulse

  beat:
    <<: *office
    command: [staffroom, beat, --alive-file, /tmp/alive]
    healthcheck: *pulse

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/operations.md}
      OWNER_PASSWORD: ${OWNER_PASSWORD:?see docs/operations.md}
      OFFICE_PASSWORD: ${OFFICE_PASSWORD:?see docs/operations.md}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # By TCP, since the server that first makes the roles listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7.2
    # It holds nothing that has to be kept.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?see docs/operations.md}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/operations.md}
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  data:
  models:
  postgres:

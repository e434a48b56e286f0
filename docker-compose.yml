# PostgreSQL, Temporal on it, the Temporal UI and Reins workers, for one machine. See docs/deploying.md.
#   docker compose up --build --scale worker=3
name: reins

x-password: &password ${POSTGRES_PASSWORD:-reins}

x-reins: &reins
  build: .
  init: true
  environment:
    TEMPORAL_ADDRESS: temporal:7233
    REINS_STORE: postgres://reins@postgres:5432/reins
    PGPASSWORD: *password
    OPENAI_API_KEY:
    ANTHROPIC_API_KEY:
    OPENAI_BASE_URL:
    REINS_MODEL:

services:
  postgres:
    image: postgres:16.10-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: reins
      POSTGRES_PASSWORD: *password
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that initialises a new volume listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=reins]
      interval: 2s
      retries: 60

  temporal-schema:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: *password
    volumes: ["./deploy:/deploy:ro"]
    entrypoint: [sh, /deploy/temporal-schema.sh]

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    environment:
      BIND_ON_IP: 0.0.0.0
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: reins
      POSTGRES_PWD: *password
      DYNAMIC_CONFIG_FILE_PATH: /deploy/temporal-config.yaml
    ports: ["127.0.0.1:7233:7233"]
    volumes: ["./deploy:/deploy:ro"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 2s
      retries: 60

  temporal-namespace:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    volumes: ["./deploy:/deploy:ro"]
    entrypoint: [sh, /deploy/temporal-namespace.sh]

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ["127.0.0.1:8233:8080"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/healthz"]
      interval: 10s

  setup:
    <<: *reins
    command: [setup]
    # A new namespace takes some seconds to reach every part of Temporal.
    restart: on-failure:20
    depends_on:
      temporal-namespace: { condition: service_completed_successfully }

  worker:
    <<: *reins
    command: [worker, examples/repo-assistant/agents.ts]
    restart: unless-stopped
    # Longer than the 25 s that running tools get after SIGTERM.
    stop_grace_period: 35s
    depends_on:
      setup: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, node, dist/cli/main.js, doctor]
      interval: 1m
      timeout: 30s
      start_period: 30s

volumes:
  postgres:

# A registry with its own PostgreSQL, on http://localhost:8080:
#
#   docker compose up --build --detach --scale worker=2
#
# Put settings, as TOOLSCORE_... variables, in a file named .env beside this one.

name: toolscore

x-toolscore: &toolscore
  build: .
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://toolscore@postgres/toolscore?sslmode=disable
    # Beside the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:-toolscore}
    TOOLSCORE_BASE_URL: ${TOOLSCORE_BASE_URL:-http://localhost:8080}
    TOOLSCORE_METRICS_LISTEN: ":9090"
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/readyz"]
    interval: 10s
    timeout: 5s
    start_period: 2m
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *toolscore
    command: [serve, --roles, web]
    ports:
      - ${TOOLSCORE_PUBLISH:-127.0.0.1:8080}:8080

  worker:
    <<: *toolscore
    command: [serve, --roles, worker]

  # It publishes no port, so only the services above can reach it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    command:
      - postgres
      - --max_connections=200
      - --shared_buffers=512MB
      - --effective_cache_size=2GB
      - --work_mem=16MB
      - --maintenance_work_mem=256MB
      - --random_page_cost=1.1
      - --jit=off
      - --max_parallel_workers_per_gather=0
      - --checkpoint_timeout=15min
      - --max_wal_size=2GB
      - --autovacuum_naptime=30s
      - --autovacuum_vacuum_scale_factor=0.05
      - --autovacuum_vacuum_cost_limit=1000
    environment:
      POSTGRES_USER: toolscore
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-toolscore}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --lc-collate=C --lc-ctype=C.UTF-8 --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 512m
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, which the server of the image's first set-up does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, toolscore]
      interval: 5s
      timeout: 5s
      start_period: 1m

volumes:
  postgres:

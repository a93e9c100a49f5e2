# Put HOLDPOINT_SECRET and POSTGRES_PASSWORD in .env, each from `openssl rand -hex 32`.
services:
  holdpoint:
    build: .
    init: true
    restart: unless-stopped
    # Longer than the ten seconds that requests in flight are given.
    stop_grace_period: 30s
    ports:
      - "127.0.0.1:3000:3000"
    env_file: .env
    environment:
      DATABASE_URL: postgresql://holdpoint:${POSTGRES_PASSWORD:?set it in .env}@database/holdpoint
      HOLDPOINT_SECRET: ${HOLDPOINT_SECRET:?set it in .env}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: holdpoint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=holdpoint"]
      interval: 2s
      retries: 30

volumes:
  data:
  database:

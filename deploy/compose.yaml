# docker compose -f deploy/compose.yaml up --build
services:
  tabletopo:
    build: ..
    ports:
      - "8000:8000"
    environment:
      TABLETOPO_REDIS_URL: redis://redis:6379
      TABLETOPO_PUBLIC_URL: ${TABLETOPO_PUBLIC_URL:-}
    depends_on:
      - redis
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    init: true
    stop_grace_period: 30s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    # An action is on disk before it is acknowledged, and no session is ever evicted.
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]
    volumes:
      - sessions:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 10s
    restart: unless-stopped

volumes:
  sessions:

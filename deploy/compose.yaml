# docker compose -f deploy/compose.yaml up --build
services:
  proxy:
    image: nginx:1.28
    entrypoint: ["nginx", "-e", "stderr", "-p", "/tmp", "-c", "/etc/tabletopo/nginx.conf"]
    user: nginx
    ports:
      - "8000:8080"
    volumes:
      - ./nginx.conf:/etc/tabletopo/nginx.conf:ro
      # Bodies wait here until they are whole, on disk and not in memory.
      - /tmp
    networks:
      front:
        ipv4_address: 172.29.84.2
    depends_on:
      - tabletopo
    ulimits:
      nofile: 65536
    read_only: true
    cap_drop:
      - ALL
    restart: unless-stopped

  tabletopo:
    build: ..
    environment:
      TABLETOPO_REDIS_URL: redis://redis:6379
      TABLETOPO_TRUSTED_PROXIES: 172.29.84.2
      TABLETOPO_PUBLIC_URL: ${TABLETOPO_PUBLIC_URL:-}
    networks:
      front:
        # Fixed, since nginx looks the name up only when it starts.
        ipv4_address: 172.29.84.3
      back: {}
    depends_on:
      - redis
    ulimits:
      nofile: 65536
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
    # An action is on disk before it is acknowledged. A full Redis refuses new ones, and never evicts a session.
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory ${REDIS_MAXMEMORY:-640mb} --maxmemory-policy noeviction
    volumes:
      - sessions:/data
    networks:
      - back
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 10s
    restart: unless-stopped

networks:
  front:
    ipam:
      config:
        - subnet: 172.29.84.0/29
  back:
    internal: true

volumes:
  sessions:

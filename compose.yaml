# A whole cluster behind Caddy. Set DOMAIN, SECRET_KEY and DATABASE_PASSWORD in .env, then: docker compose up -d

x-gofish: &gofish
  build: .
  restart: unless-stopped
  environment:
    GOFISH_PUBLIC_URL: https://${DOMAIN:?the name that players will type}
    GOFISH_SECRET_KEY: ${SECRET_KEY:?make one with openssl rand -hex 32}
    GOFISH_DATABASE_URL: postgres://gofish@postgres/gofish
    PGPASSWORD: ${DATABASE_PASSWORD:?make one with openssl rand -hex 32}
    GOFISH_REDIS_URL: redis://redis
    GOFISH_TRUSTED_PROXIES: 172.29.77.0/24,fd6b:3c1e:92a7::/64
    GOFISH_METRICS_TOKEN: ${METRICS_TOKEN:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  deploy:
    replicas: 2

services:
  web:
    <<: *gofish
    ulimits:
      nofile: 65536

  worker:
    <<: *gofish
    command: worker
    healthcheck:
      disable: true

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to web:9001
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gofish
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username gofish
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It only carries messages.

networks:
  default:
    # Without it Docker relays IPv6 visitors from its own IPv4 address, and they all share that address's limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.77.0/24
        - subnet: fd6b:3c1e:92a7::/64

volumes:
  certificates:
  database:

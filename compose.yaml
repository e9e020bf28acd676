# Two replicas behind nginx, on PostgreSQL. Put POSTGRES_PASSWORD, NOVA_STAFF_KEY and DOCUMENTS in .env
# first, with any other NOVA_* setting.
x-replica: &replica
  build: .
  restart: unless-stopped
  stop_grace_period: 70s
  env_file: .env
  environment:
    NOVA_DATABASE_URL: postgresql://assistant:${POSTGRES_PASSWORD:?use letters and digits}@postgres/assistant
    NOVA_STAFF_KEY: ${NOVA_STAFF_KEY:?or it would be printed in the log}
    NOVA_KB: /kb
    NOVA_TRUSTED_PROXIES: 172.29.0.10
  volumes:
    - ${DOCUMENTS:?name the folder of documents}:/kb:ro
  networks:
    default:
      aliases: [assistant]
  depends_on:
    postgres:
      condition: service_healthy

services:
  assistant-1: *replica
  assistant-2: *replica

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: assistant
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, assistant]
      interval: 3s
      retries: 20

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports:
      - 127.0.0.1:8000:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.29.0.10
    depends_on:
      assistant-1:
        condition: service_healthy
      assistant-2:
        condition: service_healthy

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.0.0/24
          gateway: 172.29.0.1
          ip_range: 172.29.0.128/25

volumes:
  database:

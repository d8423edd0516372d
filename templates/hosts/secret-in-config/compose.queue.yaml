# The message broker for background jobs in production.
services:
  broker:
    image: rabbitmq:3.13
    hostname: broker
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: jobs
      RABBITMQ_DEFAULT_PASS: "${BROKER_PASSWORD:?}"
      RABBITMQ_DEFAULT_VHOST: jobs
    healthcheck:
      test: [CMD, rabbitmq-diagnostics, -q, ping]
      interval: 30s
      timeout: 10s
    volumes:
      - broker-data:/var/lib/rabbitmq

volumes:
  broker-data:

services:
  filedrop:
    image: python:3.12-slim
    command: [python, -m, filedrop, /data, --host, 0.0.0.0]
    working_dir: /app
    user: "1000:1000"
    restart: unless-stopped
    ports:
      - "127.0.0.1:8420:8420"
    environment:
      FILEDROP_SIGNING_SECRET: ${FILEDROP_SIGNING_SECRET:?}
      FILEDROP_PUBLIC_URL: ${FILEDROP_PUBLIC_URL:?}
      FILEDROP_ADMIN_EMAIL: ${FILEDROP_ADMIN_EMAIL:?}
      FILEDROP_ADMIN_PASSWORD: ${FILEDROP_ADMIN_PASSWORD:?}
    volumes:
      - ..:/app:ro
      - ./data:/data

  offsite-copy:
    image: restic/restic:0.17.3
    profiles: [maintenance]
    command: [backup, /snapshots, --tag, filedrop]
    environment:
      RESTIC_REPOSITORY: /repository
      RESTIC_PASSWORD: ${OFFSITE_PASSWORD:?}
    volumes:
      - ./data/backups:/snapshots:ro
      - /mnt/offsite/filedrop:/repository

  tunnel:
    image: cloudflare/cloudflared:2024.12.2
    command: [tunnel, --no-autoupdate, run]
    restart: unless-stopped
    depends_on: [filedrop]
    read_only: true
    environment:
      TUNNEL_TOKEN: "${TUNNEL_TOKEN:?}"

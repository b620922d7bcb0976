# From the repository's root, with the Slack tokens in .env: docker compose -f deploy/compose.yaml up -d --build
name: podmedic

services:
  podmedic:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      PORT: '8080'
      # To connect a cluster, uncomment these and the volumes.
      # PODMEDIC_CONFIG: /etc/podmedic/config.yaml
      # KUBECONFIG: /etc/podmedic/kubeconfig
    # volumes:
    #   - ./config.yaml:/etc/podmedic/config.yaml:ro
    #   - ./kubeconfig:/etc/podmedic/kubeconfig:ro
    ports:
      - 127.0.0.1:8080:8080
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    stop_grace_period: 45s
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, 'yes', --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  redis:

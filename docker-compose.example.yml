# Copy .env.example to .env and fill it in, then:  docker compose -f docker-compose.example.yml up -d --build
# COMPOSE_PROFILES in .env chooses which of the two services runs.

x-common: &common
  image: ${IMAGE:-xiaowang}
  build:
    context: .
    dockerfile: Dockerfile.example
    args:
      BASE: ${BASE:-python:3.12-slim-bookworm}
      EXTRAS: ${EXTRAS:-}
      PACKAGES: ${PACKAGES-ffmpeg fonts-wqy-microhei fonts-dejavu-core}
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: ["/tmp:size=256m"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging:
    options: {max-size: 10m, max-file: "3"}
  healthcheck:
    test: [CMD, python, -c, "import json, urllib.request as r; r.urlopen(json.load(open('/data/daemon.lock'))['url'] + '/health')"]
    interval: 1m

services:
  person:
    <<: *common
    profiles: [person]
    ports: ["${LISTEN_ADDRESS:-127.0.0.1}:${LISTEN_PORT:-8080}:8080"]
    volumes: ["person:/data"]
    environment:
      MODEL_API_KEY: ${MODEL_API_KEY:-}
      AGENT_CONFIG_JSON: >-
        {${MORE_CONFIG:-}
        "host": "0.0.0.0", "timezone": "${TIMEZONE:-UTC}", "language": "${CHAT_LANGUAGE:-en}",
        "owner_ids": ${OWNER_IDS:?set OWNER_IDS in .env}, "messaging": ${MESSAGING:?set MESSAGING in .env},
        "models": {"providers": {"main": {"api_base": "${MODEL_API_BASE:?set MODEL_API_BASE in .env}",
        "api_key": "$${MODEL_API_KEY}", "model": "${MODEL_NAME:?set MODEL_NAME in .env}"}}}}

  router:
    <<: *common
    profiles: [router]
    command: [xiaowang-router]
    network_mode: host # which is how it reaches each tenant's own network
    group_add: ["${DOCKER_GID:-0}"]
    volumes: ["router:/data", "/var/run/docker.sock:/var/run/docker.sock"]
    environment:
      MODEL_API_KEY: ${MODEL_API_KEY:-}
      AGENT_CONFIG_JSON: >-
        {${MORE_CONFIG:-}
        "host": "${LISTEN_ADDRESS:-127.0.0.1}", "port": ${LISTEN_PORT:-8080},
        "timezone": "${TIMEZONE:-UTC}", "language": "${CHAT_LANGUAGE:-en}",
        "owner_ids": ${OWNER_IDS:?set OWNER_IDS in .env}, "messaging": ${MESSAGING:?set MESSAGING in .env},
        "models": {"providers": {"main": {"api_base": "${MODEL_API_BASE:?set MODEL_API_BASE in .env}",
        "api_key": "$${MODEL_API_KEY}", "model": "${MODEL_NAME:?set MODEL_NAME in .env}"}}},
        "tenants": {${MORE_TENANTS:-} "image": "${IMAGE:-xiaowang}"}}

volumes:
  person:
  router:

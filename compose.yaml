# Copy .env.example to .env, fill in the Slack settings and POSTGRES_PASSWORD, and run: docker compose up -d
services:
  smallprint:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://smallprint:${POSTGRES_PASSWORD:?set it in .env}@database/smallprint
      SMALLPRINT_DATA_DIR: /data
      PORT: 3000
    ports:
      # Plain HTTP, so for this machine only. Put a TLS proxy in front to open the API to others.
      - 127.0.0.1:${PORT:-3000}:3000
    volumes:
      - files:/data
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      # Docker's own profile forbids the namespaces that Chromium's sandbox is made of. See docs/browser.md.
      - seccomp=./seccomp.json
    # Collects the processes of a Chromium that was ended.
    init: true
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: smallprint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that initialises the volume answers on its socket too.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, smallprint]
      interval: 5s
      retries: 20

volumes:
  files:
  database:

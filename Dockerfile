ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts/build.js scripts/
COPY src src
RUN npm run build

FROM ${NODE_IMAGE} AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts

FROM ${NODE_IMAGE}
# For pages that scripts build. The fonts are for their screenshots.
RUN apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY drizzle drizzle
COPY package.json manifest.json ./
RUN ln -s /app/dist/main.js /usr/local/bin/smallprint && install -d -m 700 -o node -g node /data

ENV NODE_ENV=production SMALLPRINT_DATA_DIR=/data PORT=3000
# So that glibc hands the memory of a run's pages back afterwards.
ENV MALLOC_MMAP_THRESHOLD_=131072 MALLOC_ARENA_MAX=2
# Node looks up two host names at a time, which a few slow ones can hold up. With this it is eight.
ENV UV_THREADPOOL_SIZE=16
USER node
# So that a backup or an evidence pack with a relative name lands on the volume.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(async (answer) => { console.log(await answer.text()); process.exit(answer.ok ? 0 : 1); })"]
ENTRYPOINT ["smallprint"]
CMD ["serve"]

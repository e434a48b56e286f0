# A Reins worker, with this repository's examples as its agents. Temporal's worker needs glibc, so not Alpine.
FROM node:24.11.0-bookworm-slim

# Temporal's worker checks TLS against the system's certificates, which the slim image lacks.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*

RUN install -d -o node -g node /app
WORKDIR /app
USER node

# The examples' providers are development dependencies, so those are installed too.
COPY --chown=node package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY --chown=node tsconfig.json README.md ./
COPY --chown=node src src
COPY --chown=node scripts/build-console.mjs scripts/
COPY --chown=node examples examples
# The second command fills the cache, so that no container has to bundle the workflows.
RUN npm run build && node --input-type=module --eval "await (await import('agent-reins/worker')).workflowBundle()"

ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["worker", "examples/repo-assistant/agents.ts"]

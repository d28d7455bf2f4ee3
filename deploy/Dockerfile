# From the top of the checkout: docker build -f deploy/Dockerfile -t pulsift .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
# `npm ci` also builds dist/.
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The image's user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080 9464 50051
ENTRYPOINT ["node", "/app/dist/cli.cjs"]
CMD ["--help"]

FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:22-bookworm-slim
ENV ONNXRUNTIME_NODE_INSTALL=skip
COPY --from=build /tmp/holdpoint-*.tgz /tmp/
RUN npm install --global /tmp/holdpoint-*.tgz && npm cache clean --force
RUN mkdir /data && chown node /data
USER node
ENV HOLDPOINT_HOST=0.0.0.0 HOLDPOINT_DATA=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/api/v1/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["holdpoint"]
CMD ["start"]

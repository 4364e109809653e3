# Both stages use one Debian release, so that the binary meets the C library it was linked against.
FROM rust:1.95-bookworm AS build
WORKDIR /src
# .dockerignore lets in only what the build reads.
COPY . .
RUN cargo build --release --locked --bin kubopsy

FROM debian:bookworm-slim
LABEL org.opencontainers.image.title="kubopsy" \
      org.opencontainers.image.description="Offline analyzer of Kubernetes dumps" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=build /src/target/release/kubopsy /usr/local/bin/kubopsy
COPY LICENSE /usr/share/doc/kubopsy/LICENSE
# Numeric, so that a kubelet can verify runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["kubopsy"]
CMD ["--help"]

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath \
    -ldflags "-s -w -X github.com/toolscore/toolscore/internal/version.release=${VERSION}" \
    -o /toolscore ./cmd/toolscore

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --home-dir /data toolscore
COPY --from=build /toolscore /usr/local/bin/toolscore

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
# Without DATABASE_URL, PostgreSQL is downloaded to /data and runs there.
ENV TOOLSCORE_LISTEN=:8080 TOOLSCORE_DATA_DIR=/data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["toolscore"]
CMD ["serve"]

FROM python:3.11-slim-trixie AS build
# The version comes from git history, if the context has any.
RUN apt-get update && apt-get install --yes --no-install-recommends git
COPY . /source
RUN python -m venv /opt/gofish \
    && /opt/gofish/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-trixie
# pg_restore, for reading a cluster's backup that pg_dump made.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 900 gofish \
    && install --directory --owner gofish --mode 700 /data
COPY --from=build /opt/gofish /opt/gofish
ENV PATH=/opt/gofish/bin:$PATH GOFISH_ADDRESS=0.0.0.0:9001 GOFISH_DATA_DIR=/data
USER gofish
WORKDIR /data
VOLUME /data
EXPOSE 9001
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9001/readyz')"]
ENTRYPOINT ["gofish"]

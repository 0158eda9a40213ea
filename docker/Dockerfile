# From the top of the checkout:  docker build -f docker/Dockerfile -t staffroom .

FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/staffroom
COPY requirements/run.txt /source/requirements/
RUN /opt/staffroom/bin/pip install --no-cache-dir --no-deps -r /source/requirements/run.txt
COPY . /source
RUN /opt/staffroom/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
# For the built-in model, and for confining imported scripts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /tmp staffroom \
    && install -d -m 700 -o staffroom -g staffroom /data /models
COPY --from=build /opt/staffroom /opt/staffroom
ENV PATH=/opt/staffroom/bin:$PATH STAFFROOM_HOME=/data STAFFROOM_MODELS=/models STAFFROOM_LOG=json
USER 10001:10001
VOLUME ["/data", "/models"]
EXPOSE 8000
CMD ["staffroom", "serve", "--host", "0.0.0.0"]

FROM python:3.11-slim-trixie

# For backups. Its version must be no older than that of the server in docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

ENV PYTHONUNBUFFERED=1 SHORELEAVE_DATA_DIR=/data
WORKDIR /app

COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY campaign campaign
COPY rules rules
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --home-dir /data shoreleave \
    && install --directory --owner shoreleave --mode 700 /data

USER shoreleave
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["shoreleave", "serve", "--host", "0.0.0.0"]

FROM python:3.13-slim AS build
WORKDIR /build
RUN python3 -m venv /build/tools && /build/tools/bin/pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
COPY pyproject.toml uv.lock ./
RUN /build/tools/bin/uv sync --frozen --no-dev --no-install-project
COPY README.md LICENSE NOTICE.md ./
COPY tables tables
COPY service service
RUN /build/tools/bin/uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home tabletopo && install -d -o 10001 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH TABLETOPO_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["tabletopo", "serve", "--host", "0.0.0.0", "--port", "8000"]

FROM python:3.11-slim AS build

COPY . /source
RUN python -m venv /opt/freecell \
    && /opt/freecell/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.11-slim

RUN useradd --uid 10001 --create-home freecell \
    && install --directory --owner freecell --mode 700 /data
COPY --from=build /opt/freecell /opt/freecell

USER freecell
ENV PATH=/opt/freecell/bin:$PATH FREECELL_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["freecell", "serve", "--host", "0.0.0.0"]

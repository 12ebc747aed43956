FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt /source \
    && useradd --system --create-home freecell \
    && install --directory --owner freecell /data

USER freecell
ENV FREECELL_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["freecell", "serve", "--host", "0.0.0.0"]

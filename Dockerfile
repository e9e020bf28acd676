FROM python:3.11-slim

ARG PIP_FIND_LINKS=https://download.pytorch.org/whl/cpu/torch/
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[otel]" \
    && useradd --create-home --uid 1000 assistant \
    && install --directory --owner assistant --mode 700 /data

USER assistant
WORKDIR /home/assistant
ENV NOVA_DATA=/data NOVA_HOST=0.0.0.0
RUN nova-assistant download
ENV HF_HUB_OFFLINE=1

VOLUME /data
EXPOSE 8000
# The port opens once the documents are indexed, which takes hours for the largest. Success ends the period.
HEALTHCHECK --start-period=24h \
    CMD python -c "import os, urllib.request; urllib.request.urlopen('http://127.0.0.1:' + os.getenv('NOVA_PORT', '8000') + '/readyz')"
CMD ["nova-assistant", "serve"]

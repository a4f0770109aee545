FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    PIP_NO_CACHE_DIR=1 \
    ADMIRALTY_DATA=/data \
    DJANGO_SETTINGS_MODULE=admiralty.settings

# The requirements go first, so that a change to the code does not install them again.
COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source \
    && useradd --system --create-home admiralty \
    && install -d -o admiralty -m 700 /data

USER admiralty
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["admiralty"]
CMD ["serve", "--host", "0.0.0.0"]

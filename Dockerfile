# docker build -t tipo-vlm .
# docker run --gpus all --ipc host -v tipo:/data tipo-vlm tipo doctor
#
# torch's wheel brings CUDA's libraries, and `--gpus` brings the driver.
FROM python:3.14-slim-trixie

# torch.compile and Triton build their kernels with the C++ compiler.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends adb g++ \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /app
COPY pyproject.toml README.md LICENSE ./
COPY tipo_vlm tipo_vlm
COPY recipes recipes
COPY scripts scripts
RUN pip install --no-cache-dir . \
    && useradd --create-home --uid 1000 tipo \
    && install --directory --owner tipo /data

USER tipo
ENV TIPO_WORKSPACE=/data/workspace \
    HF_HOME=/data/huggingface \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility
VOLUME /data
CMD ["tipo", "--help"]

FROM python:3.12-slim
RUN useradd --create-home errand
USER errand
WORKDIR /workspace

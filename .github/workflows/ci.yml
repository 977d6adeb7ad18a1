name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # The runner has Chrome, but no font for the Chinese pages.
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends fonts-noto-cjk fonts-inter
      - run: .ci/run

name: CI

on:
  push: { branches: [main] }
  pull_request:

permissions: { contents: read }

jobs:
  ci:
    runs-on: ubuntu-latest
    strategy:
      matrix: { node: ["20.19", "24"] }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: "${{ matrix.node }}", cache: npm }
      - run: bash .ci/run

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with: { strict: "true" }

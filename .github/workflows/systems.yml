# The README's two commands, on each system that contestants use.
name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # Without a name, this installs what rust-toolchain.toml pins.
      - run: rustup toolchain install --no-self-update
      - run: cargo xtask bundle
      - run: cargo test --workspace

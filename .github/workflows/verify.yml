name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: verify-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  # Lint and the proofs do not depend on the system, and the Makefile needs a POSIX one.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - name: Install in a virtual environment, where the tests look for the commands
        run: |
          python -m venv .venv
          if [ "$RUNNER_OS" = Windows ]; then bin='.venv\Scripts'; else bin=.venv/bin; fi
          echo "$GITHUB_WORKSPACE/$bin" >> "$GITHUB_PATH"
      - run: python -m pip install -c constraints.txt -e ".[dev]"
      - run: python -m pytest -q -n auto -m "not slow" --ignore tests/display/test_page.py
        env:
          PYTHONUTF8: "1"
      - run: cardproof-prove canfield.money

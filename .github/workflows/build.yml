name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
        include:
          - { os: ubuntu-22.04, python: "3.12" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Set up
        run: |
          python packaging/bootstrap.py tests
          echo "$GITHUB_WORKSPACE/.venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}" >> "$GITHUB_PATH"
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        run: make lint
      - run: python -m pytest

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Set up
        run: |
          python packaging/bootstrap.py dist
          echo "$GITHUB_WORKSPACE/.venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}" >> "$GITHUB_PATH"
      - if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes
      - run: python packaging/build.py
      - run: python .ci/smoke.py dist/clew/clew
      - uses: actions/upload-artifact@v4
        with:
          name: clew-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*-setup.exe
            dist/*.dmg

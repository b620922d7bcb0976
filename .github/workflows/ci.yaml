name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    name: ${{ matrix.stages }} (Node ${{ matrix.node }})
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: 20, stages: static test corpus package }
          - { node: 24, stages: test package }
          - { node: 20, stages: cluster }
    container:
      image: node:${{ matrix.node }}-bookworm
      # The lab runs a kubelet in namespaces and cgroups of its own, on a disk that overlayfs can use.
      options: --privileged --cgroupns=host --init --volume /cache
    env:
      XDG_CACHE_HOME: /cache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run ${{ matrix.stages }}

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker build -f deploy/Dockerfile -t podmedic .
      - run: docker run --rm -i --read-only podmedic explain --json < test/corpus/lab/lab-crash.oom.txt | grep crash.oom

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
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run ${{ matrix.stages }}

  cluster:
    # The lab needs cgroup v1 or hybrid, which GitHub's own runners lack. LAB_RUNNER is the label of one that has it.
    if: vars.LAB_RUNNER != ''
    runs-on: ${{ vars.LAB_RUNNER }}
    timeout-minutes: 40
    container:
      image: node:20-bookworm
      # The lab runs a kubelet in namespaces and cgroups of its own, on a disk that overlayfs can use.
      options: --privileged --cgroupns=host --init --volume /cache
    env:
      XDG_CACHE_HOME: /cache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run cluster

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker build -f deploy/Dockerfile -t podmedic .
      - run: docker run --rm -i --read-only podmedic explain --json < test/corpus/lab/lab-crash.oom.txt | grep crash.oom

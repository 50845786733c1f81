# Pushing a tag such as v0.3.0 builds every download, and publishes them with their checksums.
# A job that fails holds back only its own file. Run it again, and that file joins the release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old glibc, so that the program runs on older systems too. A container keeps it
          # when GitHub retires the runner that has it.
          - name: linux
            runner: ubuntu-24.04
            container: ubuntu:22.04
            build: packaging/linux
            check: |
              source tests/packages.sh
              need_packages libegl1 libegl-mesa0 libgl1-mesa-dri
              target/release/cuberace check --quick
          # Windows runners have no OpenGL driver. Under Wine there is Mesa.
          - name: windows
            runner: ubuntu-24.04
            build: packaging/windows
            check: tests/wine/run
          # The Macs' software renderer garbles pictures at times, so there they decide nothing.
          - name: macos-apple-silicon
            runner: macos-15
            build: packaging/archive aarch64-apple-darwin
            check: target/dist/cuberace-macos-aarch64/cuberace --version
            pictures: target/dist/cuberace-macos-aarch64/cuberace check --quick
          # GitHub is retiring its Intel Macs, so this one runs under Rosetta.
          - name: macos-intel
            runner: macos-15
            build: packaging/archive x86_64-apple-darwin
            check: |
              arch -x86_64 /usr/bin/true || sudo softwareupdate --install-rosetta --agree-to-license
              target/dist/cuberace-macos-x86_64/cuberace --version
            pictures: target/dist/cuberace-macos-x86_64/cuberace check --quick
          - name: android
            runner: ubuntu-24.04
            build: |
              tools=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
              export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$tools/aarch64-linux-android24-clang
              packaging/archive aarch64-linux-android
          - name: page
            runner: ubuntu-24.04
            build: packaging/web
    defaults:
      run:
        shell: bash
    steps:
      - name: Give the container what a runner has
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates curl gcc git libc6-dev
          curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
      - name: Compare the tag with the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build
        run: ${{ matrix.build }}
      - name: Check the program
        if: matrix.check
        run: ${{ matrix.check }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          overwrite: true
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.html
      - name: Check the pictures, for the log alone
        if: matrix.pictures
        continue-on-error: true
        timeout-minutes: 10
        run: ${{ matrix.pictures }}

  publish:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # This fails if no job made a file, so an empty release is never published.
          sha256sum cuberace* >SHA256SUMS
          if gh release view "$GITHUB_REF_NAME" >/dev/null; then
            gh release upload "$GITHUB_REF_NAME" --clobber cuberace* SHA256SUMS
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "cuberace ${GITHUB_REF_NAME#v}" \
              --notes "CHANGELOG.md says what is new. docs/platforms.md says how to start each download." \
              cuberace* SHA256SUMS
          fi

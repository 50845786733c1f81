# Pushing a tag such as v0.2.0 builds every download, and publishes them with their checksums.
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
    strategy:
      matrix:
        include:
          # The oldest runner, so that the program runs on older systems too.
          - name: linux
            runner: ubuntu-22.04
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
          - name: macos-apple-silicon
            runner: macos-15
            build: packaging/archive aarch64-apple-darwin
            check: target/release/cuberace check --quick
          - name: macos-intel
            runner: macos-15-intel
            build: packaging/archive x86_64-apple-darwin
            check: target/release/cuberace check --quick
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
      - uses: actions/checkout@v4
      - name: Compare the tag with the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build
        run: ${{ matrix.build }}
      - name: Check every picture
        if: matrix.check
        run: ${{ matrix.check }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.html

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cuberace* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "cuberace ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md says what is new. docs/platforms.md says how to start each download." \
            cuberace* SHA256SUMS

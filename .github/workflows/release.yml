name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    # Each target builds on its own kind of machine, because the binary is run to write its completions and man page.
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/kubopsy${{ matrix.suffix }}
    steps:
      - name: Keep line endings, since templates are compiled in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --release --locked --bin kubopsy --target "$TARGET"
      - name: Check the binary
        run: |
          version=$("$BINARY" --version)
          if [ "$version" != "kubopsy ${GITHUB_REF_NAME#v}" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the binary is $version"
            exit 1
          fi
          "$BINARY" rules test
      - name: Pack
        run: |
          name="kubopsy-${GITHUB_REF_NAME#v}-$TARGET"
          mkdir -p dist "$name/completions" "$name/man"
          cp "$BINARY" LICENSE README.md "$name/"
          "$BINARY" completions bash > "$name/completions/kubopsy.bash"
          "$BINARY" completions elvish > "$name/completions/kubopsy.elv"
          "$BINARY" completions fish > "$name/completions/kubopsy.fish"
          "$BINARY" completions powershell > "$name/completions/_kubopsy.ps1"
          "$BINARY" completions zsh > "$name/completions/_kubopsy"
          "$BINARY" man > "$name/man/kubopsy.1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            COPYFILE_DISABLE=1 tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kubopsy-* > SHA256SUMS
          flags=(--verify-tag --generate-notes)
          if [[ "$GITHUB_REF_NAME" == *-* ]]; then
            flags+=(--prerelease)
          fi
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" kubopsy-* SHA256SUMS

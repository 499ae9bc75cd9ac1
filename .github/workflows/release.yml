name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal --target "$TARGET"
      - run: cargo +1.100.1 build --release --locked --target "$TARGET"
      - name: Try the binary, and pack it
        run: |
          mkdir "vsexam-$TARGET" && cd "vsexam-$TARGET"
          binary="../target/$TARGET/release/vsexam"
          if [ "$RUNNER_OS" = Windows ]; then binary="$binary.exe"; fi
          cp "$binary" ../README.md ../LICENSE-MIT ../LICENSE-APACHE .
          ./vsexam generate --out "$RUNNER_TEMP/exam"
          ./vsexam grade "$RUNNER_TEMP/exam" "$RUNNER_TEMP/exam/keys/001.txt"
          ./vsexam man > vsexam.1
          cd .. && tar czf "vsexam-$TARGET.tar.gz" "vsexam-$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: vsexam-*.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" vsexam-*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

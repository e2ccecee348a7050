# Builds the archive for each system. For a version's tag, it drafts a release that holds them.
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
      matrix:
        # The oldest Linux on offer, since a program needs the glibc that it was built with.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo xtask dist
      - name: Export the sample with what was built, and play it
        run: |
          7z e -ounpacked target/dist/*.zip '*/yusha' '*/yusha.exe'
          chmod +x unpacked/*
          unpacked/yusha export --web --output site
          unpacked/yusha export --desktop --output game
          game/yusha-sample --text --save-dir saves </dev/null | grep 'New game'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*.zip

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --draft --verify-tag
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

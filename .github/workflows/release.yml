# Builds what a release consists of, and keeps it with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the command
        run: |
          cargo install --locked --path crates/cli --root dist --no-track
          cp LICENSE-* README.md dist
          scripts/notices dist/LICENSE-THIRD-PARTY counterplay-cli counterplay-wasm
          mkdir dist/completions
          for shell in bash elvish fish powershell zsh; do
            dist/bin/counterplay completions "$shell" > "dist/completions/counterplay.$shell"
          done
          dist/bin/counterplay solve tictactoe
      # The wheel takes every LICENSE-* file.
      - run: scripts/notices LICENSE-THIRD-PARTY counterplay-python counterplay-wasm
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist/wheels
          manylinux: 2_28
      - name: Try the wheel
        run: |
          pip install --no-index --find-links dist/wheels counterplay
          python -m counterplay solve tictactoe
          pip show --files counterplay | grep LICENSE-THIRD-PARTY
      - name: Build the C library
        run: scripts/build-c dist/c
      - name: Try the C library
        shell: python
        run: |
          import ctypes, pathlib
          files = pathlib.Path("dist/c/lib").resolve().iterdir()
          [path] = [path for path in files if path.suffix in (".so", ".dylib", ".dll")]
          library = ctypes.CDLL(str(path))
          library.counterplay_game_bundled.restype = ctypes.c_void_p
          assert library.counterplay_game_bundled(b"hex")
      # An artifact is a zip file that drops the executable bit, which a tar file inside it keeps.
      - name: Pack
        run: tar -czf "counterplay-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: counterplay-${{ runner.os }}-${{ runner.arch }}
          path: counterplay-*.tar.gz

  javascript:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/build-npm && npm pack ./bindings/wasm/npm
      - uses: actions/upload-artifact@v4
        with:
          name: counterplay-javascript
          path: |
            counterplay-*.tgz
            target/site

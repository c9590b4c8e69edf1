name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    name: Lint, format, imports and types
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # Runs ruff check, ruff format --check, lint-imports and mypy.
      - run: python packaging/bootstrap.py lint

  test:
    name: Test on ${{ matrix.system }}, ${{ matrix.dependencies }}
    needs: lint
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        dependencies: [newest, pinned]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # The installers carry 3.11.
          python-version: ${{ matrix.dependencies == 'pinned' && '3.11' || '3.13' }}
      - if: matrix.dependencies == 'newest'
        run: python packaging/bootstrap.py test
      - if: matrix.dependencies == 'pinned'
        run: python packaging/bootstrap.py test --pinned -m short

  version:
    name: The tag names this version
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - working-directory: packaging
        run: |
          version=$(python3 -c 'import recipe; print(recipe.VERSION)')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the version is $version."
            exit 1
          fi

  build:
    name: Build for ${{ matrix.target }}
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [linux, windows, macos]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # As root, since a build installs the system packages that it needs.
      - run: sudo python3 packaging/build.py "$TARGET"
        env:
          TARGET: ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.target }}
          path: |
            dist/
            !dist/SHA256SUMS
          if-no-files-found: error

  self-test:
    name: Self-test on ${{ matrix.target }}
    needs: build
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux, system: ubuntu-24.04 }
          - { target: windows, system: windows-2025 }
          - { target: macos, system: macos-15 }
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: installers-${{ matrix.target }}
          path: dist

      - if: matrix.target == 'linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb openbox ./dist/*.deb
          mkdir "Größere Runde"
          tar -xf dist/*.tar.gz -C "Größere Runde" --strip-components=1
          xvfb-run -s "-screen 0 1920x1080x24" bash -ec '
            openbox &
            tableside --self-test pictures/installed
            "Größere Runde/tableside" --self-test pictures/portable'

      - if: matrix.target == 'windows'
        shell: pwsh
        run: |
          # PowerShell does not wait for a program without a console unless it is told to.
          function Invoke-Checked($program, $arguments) {
            $code = (Start-Process $program $arguments -Wait -PassThru).ExitCode
            if ($code) { throw "$program ended with $code" }
          }
          Invoke-Checked (Get-Item dist/*.exe).FullName "/S /D=$PWD\Größere Runde"
          Invoke-Checked "$PWD\Größere Runde\Tableside.exe" "--self-test pictures/installed"
          Expand-Archive (Get-Item dist/*.zip).FullName portable
          $portable = Get-ChildItem portable -Depth 1 -Filter Tableside.exe
          Invoke-Checked $portable.FullName "--self-test pictures/portable"
          Get-Item pictures/installed/gm.png, pictures/portable/gm.png

      - if: matrix.target == 'macos'
        run: |
          ditto -x -k dist/*.zip "Größere Runde"
          app="$PWD/Größere Runde/Tableside.app"
          "$app/Contents/MacOS/Tableside" --self-test pictures/installed
          # After the run, which must have left the bundle as it was.
          codesign --verify --strict --verbose "$app"
          # As Finder opens a file: by an event. An empty file becomes a new campaign.
          touch Evening.tableside
          open -a "$app" Evening.tableside
          for _ in {1..60}; do [ -s Evening.tableside ] || sleep 1; done
          test -s Evening.tableside

      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.target }}
          path: pictures/

  release:
    name: Attach the installers
    needs: [test, self-test]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    # The only job that can write, and it runs none of the project's code.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: installers-*
          merge-multiple: true
          path: dist
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * >../SHA256SUMS
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./* ../SHA256SUMS

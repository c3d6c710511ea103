name: Release

on:
  push:
    tags: ['v[0-9]*']

permissions: {}

concurrency: release-${{ github.ref }}

defaults:
  run:
    shell: bash

env:
  NODE_VERSION: 24

jobs:
  check:
    name: Test, and make the npm tarball
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the tag against package.json
        run: |
          version=$(jq -r .version package.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ env.NODE_VERSION }}
      - name: Install what the tests need
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends bubblewrap socat procps xvfb xauth \
            libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libxss1 libxtst6 fonts-dejavu-core
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - run: npm run test:install
      - run: npm pack
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: loom-*.tgz
          if-no-files-found: error

  package:
    name: Package for ${{ matrix.name }}
    needs: check
    # Each on its own kind of machine, since npm installs only that machine's native modules.
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: mac-arm64, runner: macos-15 }
          - { name: mac-x64, runner: macos-15-intel }
          - { name: win-x64, runner: windows-2025 }
          - { name: win-arm64, runner: windows-11-arm }
          # node-pty is compiled in the container, and then needs its glibc or a later one.
          - { name: linux-x64, runner: ubuntu-24.04, container: 'ubuntu:22.04' }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, container: 'ubuntu:22.04' }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - name: Install the build tools, and the libraries without which the packaged binary does not start
        if: matrix.container
        run: |
          export DEBIAN_FRONTEND=noninteractive
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git g++ make python3 xz-utils \
            libgtk-3-0 libnss3 libasound2 libgbm1
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ env.NODE_VERSION }}
      # A step of its own, so that installing and bundling see no secret.
      - run: npm run build
      - run: npm run package
        env:
          LOOM_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
          LOOM_MAINTAINER: ${{ vars.LOOM_MAINTAINER }}
          # Each system gets only its own. The script drops those that are empty.
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          AZURE_TENANT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_TENANT_ID || '' }}
          AZURE_CLIENT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_ID || '' }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
          AZURE_SIGNING_ENDPOINT: ${{ vars.AZURE_SIGNING_ENDPOINT }}
          AZURE_SIGNING_ACCOUNT: ${{ vars.AZURE_SIGNING_ACCOUNT }}
          AZURE_SIGNING_PROFILE: ${{ vars.AZURE_SIGNING_PROFILE }}
          AZURE_SIGNING_PUBLISHER: ${{ vars.AZURE_SIGNING_PUBLISHER }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            release/Loom-*.dmg
            release/Loom-*.zip
            release/Loom-*.exe
            release/Loom-*.AppImage
            release/Loom-*.deb
          compression-level: 0
          if-no-files-found: error

  draft:
    name: Draft the release
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    # The one job that may write, and it runs none of the project's code.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - name: Attach the files and their checksums
        working-directory: files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          mv ../SHA256SUMS .
          if ! is_draft=$(gh release view "$GITHUB_REF_NAME" --json isDraft --jq .isDraft); then
            options=(--draft --verify-tag --generate-notes --title "Loom ${GITHUB_REF_NAME#v}")
            if [[ $GITHUB_REF_NAME == *-* ]]; then options+=(--prerelease); fi
            gh release create "$GITHUB_REF_NAME" "${options[@]}" ./*
          elif [ "$is_draft" = true ]; then
            gh release upload "$GITHUB_REF_NAME" --clobber ./*
          else
            echo "::error::$GITHUB_REF_NAME is published already, so its files stay as they are."
            exit 1
          fi

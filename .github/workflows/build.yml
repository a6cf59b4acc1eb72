# Builds and packages Skirl for Linux, Windows and macOS. docs/platforms.md says what has been run.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  CMAKE_BUILD_PARALLEL_LEVEL: 4

jobs:
  # Its tests hold each compiler and processor to the same state hashes.
  core:
    name: CPU-only core, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2022, macos-15]
    steps:
      - uses: actions/checkout@v4
      - name: Fetch cmocka
        run: |
          curl --fail --location --output cmocka.tar.xz https://cmocka.org/files/1.1/cmocka-1.1.5.tar.xz
          cmake -E tar xf cmocka.tar.xz
      - name: Build
        run: |
          cmake -S . -B build -DSKIRL_WEBGPU=OFF -DSKIRL_TOOLS=OFF -DSKIRL_CMOCKA_SOURCE=cmocka-1.1.5
          cmake --build build --config Release
      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 4 --output-on-failure --no-tests=error
      - name: Package
        run: cpack --config build/CPackConfig.cmake -C Release
      - uses: actions/upload-artifact@v4
        with:
          name: core-${{ matrix.os }}
          path: |
            build/skirl*.zip
            build/skirl*.tar.gz
            build/skirl*.deb
          if-no-files-found: error

  # The whole library, the viewer, and where there is POSIX the command.
  viewer:
    name: Viewer, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    steps:
      - uses: actions/checkout@v4
      - name: Build with make
        if: runner.os != 'Windows'
        run: make package CMAKE_FLAGS=-DSKIRL_TESTS=OFF
      - name: Build with MSVC
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $env:VCPKG_ROOT = $env:VCPKG_INSTALLATION_ROOT
          vcpkg install sdl3:x64-windows jansson:x64-windows assimp:x64-windows stb:x64-windows
          cmake -S . -B build -A x64 -DSKIRL_TESTS=OFF -DSKIRL_WEBGPU_FETCH=ON --toolchain "$env:VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release --target skirl_package
          cpack --config build/CPackConfig.cmake -C Release
      # This fails if the viewer was left out for want of SDL3, or lacks one of its libraries.
      - name: Start the installed viewer
        run: |
          cmake --install build --config Release --prefix installed
          installed/bin/skirl-view --help
      - uses: actions/upload-artifact@v4
        with:
          name: skirl-${{ matrix.os }}
          path: |
            build/skirl*.zip
            build/skirl*.tar.gz
            build/skirl*.deb
          if-no-files-found: error

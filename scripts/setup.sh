#!/usr/bin/env bash
# Installs what is missing, and says so first. Running it again changes nothing.
#
#   scripts/setup.sh [--check] [build|lint|ci]
#
# Each level includes those before it. --check installs nothing, and fails if anything is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly wgpu_version=27.0.4.0
readonly headers_version=0.0.0.2024.11.12.bac5208
readonly own_webgpu=$PWD/.deps/webgpu
readonly webgpu=${SKIRL_WEBGPU_ROOT:-$own_webgpu}

# Level, Debian package, Homebrew formula, and a command that succeeds if it is there.
readonly packages='
build  build-essential        -           has cc
build  cmake                  cmake       has cmake
build  ninja-build            ninja       has ninja
build  pkgconf                pkgconf     has pkg-config
build  libpng-dev             libpng      pkg-config --exists libpng
build  libjansson-dev         jansson     pkg-config --exists jansson
build  libcmocka-dev          cmocka      pkg-config --exists cmocka
build  ffmpeg                 ffmpeg      has ffmpeg
build  curl                   -           can_fetch
build  ca-certificates        -           installed_if_debian ca-certificates
build  libcglm-dev            -           installed_if_debian libcglm-dev
build  libvulkan1             -           installed_if_debian libvulkan1
build  mesa-vulkan-drivers    -           installed_if_debian mesa-vulkan-drivers
lint   git                    git         has git
lint   g++                    -           has c++
lint   clang-format           llvm        has clang-format
lint   clang-tidy             llvm        has clang-tidy
lint   shellcheck             shellcheck  has shellcheck
lint   nodejs                 node        has node
lint   npm                    node        has npm
lint   chromium-common        -           installed_if_debian chromium-common
ci     make                   -           has make
ci     clang                  -           has clang
ci     libclang-rt-dev        -           installed_if_debian libclang-rt-dev
ci     libbullet-dev          bullet      pkg-config --exists bullet
ci     jq                     jq          has jq
ci     qemu-user              -           has qemu-aarch64
ci     gcc-aarch64-linux-gnu  -           has aarch64-linux-gnu-gcc
ci     libc6-dev-arm64-cross  -           installed_if_debian libc6-dev-arm64-cross
'

has() {
    command -v "$1" >/dev/null
}

installed_if_debian() {
    ! has apt-get || [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1") == installed* ]]
}

conda_client() {
    command -v micromamba || command -v mamba || command -v conda
}

can_fetch() {
    has_webgpu || conda_client >/dev/null || has curl
}

has_webgpu() {
    [[ $webgpu != "$own_webgpu" || -e $own_webgpu/installed-$wgpu_version ]]
}

has_node_modules() {
    [[ $level == build || scripts/tint/node_modules/.package-lock.json -nt scripts/tint/package-lock.json ]]
}

missing_packages() {
    local needed_at debian formula probe
    while read -r needed_at debian formula probe; do
        # shellcheck disable=SC2086 # The probe is a command and its arguments.
        if [[ -n $needed_at && $levels == *$needed_at* ]] && ! $probe 2>/dev/null; then
            if [[ $formula != - ]] && ! has apt-get && has brew; then
                echo "$formula"
            else
                echo "$debian"
            fi
        fi
    done <<<"$packages"
}

install_packages() {
    if has apt-get; then
        local as_root=(env DEBIAN_FRONTEND=noninteractive)
        if ((EUID != 0)); then
            as_root=(sudo "${as_root[@]}")
        fi
        echo "Installing with apt: $*"
        # One unreachable source need not be the one that has these packages.
        "${as_root[@]}" apt-get update -qq || true
        "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@"
    elif has brew; then
        echo "Installing with Homebrew: $*"
        brew install "$@"
    else
        echo "Install what Debian calls these, and a Vulkan driver, then try again: $*" >&2
        exit 1
    fi
}

download_webgpu() {
    local system=linux machine
    if [[ $(uname -s) == Darwin ]]; then
        system=macos
    fi
    machine=$(uname -m)
    local archive=wgpu-$system-${machine/arm64/aarch64}-release.zip
    local url=https://github.com/gfx-rs/wgpu-native/releases/download/v$wgpu_version/$archive
    echo "Installing $url into .deps/webgpu"
    mkdir -p "$own_webgpu"
    curl --fail --location --silent --show-error --output "$own_webgpu/$archive" "$url"
    (cd "$own_webgpu" && cmake -E tar xf "$archive" && rm "$archive")
}

install_webgpu() {
    local client
    rm -rf "$own_webgpu"
    if client=$(conda_client); then
        echo "Installing wgpu-native $wgpu_version from conda-forge into .deps/webgpu"
        "$client" create --yes --quiet --prefix "$own_webgpu" --override-channels \
            --channel conda-forge "wgpu-native=$wgpu_version" "webgpu-headers=$headers_version"
    else
        download_webgpu
    fi
    touch "$own_webgpu/installed-$wgpu_version"
}

only_check=false
if [[ ${1-} == --check ]]; then
    only_check=true
    shift
fi
level=${1:-build}
case $level in
build) levels='build' ;;
lint) levels='build lint' ;;
ci) levels='build lint ci' ;;
*)
    echo "usage: scripts/setup.sh [--check] [build|lint|ci]" >&2
    exit 2
    ;;
esac

missing=$(missing_packages)
if $only_check; then
    [[ -z $missing ]] && has_webgpu && has_node_modules
    exit
fi
if [[ -n $missing ]]; then
    # shellcheck disable=SC2086 # One word a package.
    install_packages $missing
fi
if ! has_webgpu; then
    install_webgpu
fi
if ! has_node_modules; then
    echo "Installing Dawn, TypeScript and Biome with npm into scripts/tint/node_modules"
    npm --prefix scripts/tint ci --no-audit --no-fund
fi

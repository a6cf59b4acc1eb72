#!/usr/bin/env bash
# Installs what is missing, and says so first. Running it again changes nothing.
#
#   scripts/setup.sh [--check] [PART]
#
# PART is one of those below, and `build` unless given. --check installs nothing, and fails if
# anything is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly wgpu_version=27.0.4.0
readonly headers_version=0.0.0.2024.11.12.bac5208
readonly sdl3_version=3.4.18
readonly actionlint_version=1.7.12
readonly deps=$PWD/.deps

# Each part, and the parts that it includes.
readonly parts='
compiler
build         compiler
viewer        compiler build
package       compiler build viewer
test          compiler build viewer display
test-long     compiler build viewer display test
test-install  compiler build viewer display package
cross         compiler display
lint          compiler build viewer display test
ci            compiler build viewer display test package test-install cross lint
'

# Part, Debian package, Homebrew formula, and a command that succeeds if it is there.
readonly packages='
compiler      build-essential             -           has cc
compiler      cmake                       cmake       has cmake
compiler      ninja-build                 ninja       has ninja
build         pkgconf                     pkgconf     has pkg-config
build         libpng-dev                  libpng      pkg-config --exists libpng
build         libopenexr-dev              openexr     pkg-config --exists OpenEXR
build         libjansson-dev              jansson     pkg-config --exists jansson
build         libassimp-dev               assimp      pkg-config --exists assimp
build         libstb-dev                  -           on_debian
build         libcmocka-dev               cmocka      pkg-config --exists cmocka
build         ffmpeg                      ffmpeg      has ffmpeg
build         curl                        -           can_fetch
build         ca-certificates             -           on_debian
build         libcglm-dev                 -           on_debian
build         libvulkan1                  -           on_debian
build         mesa-vulkan-drivers         -           on_debian
viewer        -                           sdl3        sdl3_if_homebrew
viewer        xorg-dev                    -           can_build_sdl3
package       dpkg-dev                    -           on_debian
package       file                        -           on_debian
display       xvfb                        -           on_linux has Xvfb
display       xauth                       -           on_linux has xauth
display       libgl1                      -           on_debian
display       libgl1-mesa-dri             -           on_debian
display       libegl1                     -           on_debian
display       libegl-mesa0                -           on_debian
test          libgl-dev                   -           on_debian
test          xdotool                     -           on_linux has xdotool
test          parallel                    parallel    has parallel
test-long     blender                     blender     has blender
test-long     python3-numpy               -           on_debian
test-install  git                         git         has git
test-install  g++                         -           has c++
test-install  groff-base                  groff       has groff
cross         gcc-mingw-w64-x86-64-win32  -           has x86_64-w64-mingw32-gcc
cross         wine                        -           has wine
cross         wine64                      -           on_debian
cross         qemu-user                   -           has qemu-aarch64
cross         gcc-aarch64-linux-gnu       -           has aarch64-linux-gnu-gcc
cross         libc6-dev-arm64-cross       -           on_debian
cross         clang                       -           has clang
cross         xz-utils                    -           has xz
lint          git                         git         has git
lint          g++                         -           has c++
lint          clang-format                llvm        has clang-format
lint          clang-tidy                  llvm        has clang-tidy
lint          shellcheck                  shellcheck  has shellcheck
lint          flake8                      flake8      has flake8
lint          mypy                        mypy        has mypy
lint          nodejs                      node        has node
lint          npm                         node        has npm
lint          chromium-common             -           on_debian
ci            make                        -           has make
ci            libclang-rt-dev             -           on_debian
ci            libbullet-dev               bullet      pkg-config --exists bullet
ci            jq                          jq          has jq
'

# Part, and what it needs in the checkout. Each has the functions has_NAME and install_NAME.
readonly extras='
build   webgpu
viewer  sdl3
cross   cmocka_source
lint    actionlint
lint    node_modules
'

has() {
    command -v "$1" >/dev/null
}

uses_homebrew() {
    ! has apt-get && has brew
}

on_linux() {
    [[ $(uname -s) != Linux ]] || "$@"
}

# Of the row that is being read. Other systems bring these along with something else.
on_debian() {
    ! has apt-get || [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$debian") == installed* ]]
}

conda_client() {
    command -v micromamba || command -v mamba || command -v conda
}

can_fetch() {
    conda_client >/dev/null || has curl || { has_webgpu && ! is_wanted viewer; }
}

sdl3_if_homebrew() {
    ! uses_homebrew || has_sdl3
}

can_build_sdl3() {
    has_sdl3 || conda_client >/dev/null || on_debian
}

is_wanted() {
    [[ " $wanted " == *" $1 "* ]]
}

missing_packages() {
    local part debian formula probe
    while read -r part debian formula probe; do
        # shellcheck disable=SC2086 # The probe is a command and its arguments.
        if [[ -n $part ]] && is_wanted "$part" && ! $probe 2>/dev/null; then
            if [[ $formula != - ]] && uses_homebrew; then
                echo "$formula"
            else
                echo "$debian"
            fi
        fi
    done <<<"$packages" | sort -u
}

missing_extras() {
    local part name
    while read -r part name; do
        if [[ -n $part ]] && is_wanted "$part" && ! "has_$name"; then
            echo "$name"
        fi
    done <<<"$extras"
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

# from_conda FOLDER PACKAGE=VERSION...
from_conda() {
    echo "Installing ${*:2} from conda-forge into .deps/$1"
    "$(conda_client)" create --yes --quiet --prefix "$deps/$1" --override-channels \
        --channel conda-forge "${@:2}"
}

# from_release FOLDER OWNER/PROJECT TAG/ARCHIVE
from_release() (
    local url=https://github.com/$2/releases/download/$3
    echo "Installing $url into .deps/$1"
    mkdir -p "$deps/$1"
    cd "$deps/$1"
    curl --fail --location --silent --show-error --output archive "$url"
    cmake -E tar xf archive
    rm archive
)

has_webgpu() {
    [[ ${SKIRL_WEBGPU_ROOT:-$deps/webgpu} != "$deps/webgpu" || -e $deps/webgpu/installed-$wgpu_version ]]
}

install_webgpu() {
    local system machine
    rm -rf "$deps/webgpu"
    if conda_client >/dev/null; then
        from_conda webgpu "wgpu-native=$wgpu_version" "webgpu-headers=$headers_version"
    else
        system=$(uname -s | sed 's/Darwin/macos/; s/Linux/linux/')
        machine=$(uname -m | sed 's/arm64/aarch64/')
        from_release webgpu gfx-rs/wgpu-native "v$wgpu_version/wgpu-$system-$machine-release.zip"
    fi
    touch "$deps/webgpu/installed-$wgpu_version"
}

has_sdl3() {
    [[ ${SKIRL_SDL3_ROOT:-$deps/sdl3} != "$deps/sdl3" || -e $deps/sdl3/installed-$sdl3_version ]] ||
        pkg-config --atleast-version 3.4 sdl3 2>/dev/null
}

# Its makers release no binary for Linux.
install_sdl3() {
    local source=$deps/sdl3/SDL3-$sdl3_version
    rm -rf "$deps/sdl3"
    if conda_client >/dev/null; then
        from_conda sdl3 "sdl3=$sdl3_version"
    else
        from_release sdl3 libsdl-org/SDL "release-$sdl3_version/SDL3-$sdl3_version.tar.gz"
        cmake -S "$source" -B "$source/build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
            "-DCMAKE_INSTALL_PREFIX=$deps/sdl3" -DCMAKE_INSTALL_LIBDIR=lib -DSDL_TEST_LIBRARY=OFF
        cmake --build "$source/build" --target install
        rm -r "$source"
    fi
    touch "$deps/sdl3/installed-$sdl3_version"
}

has_actionlint() {
    [[ -e $deps/actionlint/installed-$actionlint_version ]]
}

install_actionlint() {
    local platform
    rm -rf "$deps/actionlint"
    if conda_client >/dev/null; then
        from_conda actionlint "actionlint=$actionlint_version"
    else
        platform=$(uname -sm | sed 's/Darwin /darwin_/; s/Linux /linux_/; s/x86_64/amd64/; s/aarch64/arm64/')
        from_release actionlint/bin rhysd/actionlint \
            "v$actionlint_version/actionlint_${actionlint_version}_$platform.tar.gz"
    fi
    touch "$deps/actionlint/installed-$actionlint_version"
}

has_cmocka_source() {
    [[ -e $deps/cmocka/src/cmocka.c ]]
}

# Debian has no cmocka for Windows, so the cross builds compile its source package. apt's lists go
# to a folder of our own, since few systems have sources turned on.
install_cmocka_source() (
    echo "Installing Debian's source package of cmocka into .deps/cmocka"
    mkdir -p "$deps/cmocka/apt/lists/partial"
    cd "$deps/cmocka/apt"
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' 'Component: main' | sort -u >sources.list
    own=(-qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    apt-get "${own[@]}" update || true
    apt-get "${own[@]}" source --download-only cmocka
    tar --extract --strip-components 1 --directory .. --file cmocka_*.orig.tar.xz
    rm -r "$PWD"
)

has_node_modules() {
    [[ scripts/tint/node_modules/.package-lock.json -nt scripts/tint/package-lock.json ]]
}

install_node_modules() {
    echo "Installing Dawn, TypeScript and Biome with npm into scripts/tint/node_modules"
    npm --prefix scripts/tint ci --no-audit --no-fund
}

only_check=false
if [[ ${1-} == --check ]]; then
    only_check=true
    shift
fi
wanted=$(awk -v part="${1:-build}" '$1 == part' <<<"$parts")
if [[ -z $wanted || $# -gt 1 ]]; then
    echo "usage: scripts/setup.sh [--check] [$(awk 'NF { print $1 }' <<<"$parts" | paste -sd '|' -)]" >&2
    exit 2
fi

missing=$(missing_packages)
if $only_check; then
    [[ -z $missing && -z $(missing_extras) ]]
    exit
fi
if [[ -n $missing ]]; then
    # shellcheck disable=SC2086 # One word a package.
    install_packages $missing
fi
for name in $(missing_extras); do
    "install_$name"
done

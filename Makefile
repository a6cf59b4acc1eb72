# The front door. CMake does the building; see docs/building.md.
#
#   make               build/bin/skirl and the libraries, and the viewer if SDL3 is there
#   make viewer        the same, after setting up SDL3
#   make install       installs that in PREFIX
#   make package       a tarball and a .deb in build/, with the viewer
#   make demo          demo.mp4
#   make test          the tests
#   make test-long     the tests at full size
#   make test-install  an outside project, by each route to Skirl
#   make test-cross    the core for Windows under Wine, and for Arm under qemu
#   make test-size     the size of the CPU-only core
#   make lint          formatting, static analysis, include order, and the shaders through Tint
#   make clean         removes what was built, and keeps what was set up

# Folders with the include/ and lib/ of your own wgpu-native and SDL3.
SKIRL_WEBGPU_ROOT ?= $(CURDIR)/.deps/webgpu
SKIRL_SDL3_ROOT ?= $(CURDIR)/.deps/sdl3
export SKIRL_WEBGPU_ROOT SKIRL_SDL3_ROOT
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
CTEST = ctest --test-dir build --output-on-failure --no-tests=error --parallel 2

# $(call build,PART,TARGET) sets up a part, as scripts/setup.sh names them, and builds a target.
define build
	@scripts/setup.sh $(1)
	@cmake -S . -B build -G Ninja --log-level=WARNING \
		"-DSKIRL_WEBGPU_ROOT=$$SKIRL_WEBGPU_ROOT" "-DSKIRL_SDL3_ROOT=$$SKIRL_SDL3_ROOT" $(CMAKE_FLAGS)
	@cmake --build build --target $(2)
endef

.PHONY: skirl viewer all install package demo test test-long test-install test-cross test-size \
	lint clean
.NOTPARALLEL:

skirl:
	$(call build,build,skirl_package)

viewer:
	$(call build,viewer,skirl_package skirl_viewer)

all:
	$(call build,test,all)

install: export SKIRL_PREFIX = $(PREFIX)
install: skirl
	@cmake --install build --prefix "$$SKIRL_PREFIX"

package:
	$(call build,package,skirl_package skirl_viewer)
	@cpack --config build/CPackConfig.cmake

demo: skirl
	@scripts/demo.sh

test: all
	@$(CTEST)

test-long:
	$(call build,test-long,all)
	@SKIRL_TEST_LONG=1 $(CTEST) --timeout 7200

test-install:
	$(call build,test-install,skirl_package)
	@tests/install/routes.sh build

test-cross:
	@scripts/setup.sh cross
	@scripts/test_cross.sh

test-size:
	@scripts/setup.sh compiler
	@tests/install/size.sh

lint:
	$(call build,lint,all)
	@scripts/lint.sh

clean:
	rm -rf build demo.mp4

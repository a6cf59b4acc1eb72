# The front door. CMake does the building; see docs/building.md.
#
#   make            build/bin/skirl
#   make demo       demo.mp4
#   make test       the tests
#   make test-long  the tests at full size
#   make lint       formatting, static analysis, include order, and the shaders through Tint
#   make clean      removes what was built, and keeps what was installed

# A folder with the include/ and lib/ of your own wgpu-native.
SKIRL_WEBGPU_ROOT ?= $(CURDIR)/.deps/webgpu
export SKIRL_WEBGPU_ROOT
CMAKE_FLAGS ?=
CTEST = ctest --test-dir build --output-on-failure --no-tests=error --parallel 2

.PHONY: skirl all configure demo test test-long lint clean

skirl: configure
	@cmake --build build --target skirl_command

all: configure
	@cmake --build build

configure:
	@scripts/setup.sh --check || scripts/setup.sh
	@cmake -S . -B build -G Ninja --log-level=WARNING \
		"-DSKIRL_WEBGPU_ROOT=$(SKIRL_WEBGPU_ROOT)" $(CMAKE_FLAGS)

demo: skirl
	@scripts/demo.sh

test: all
	@$(CTEST)

test-long: all
	@SKIRL_TEST_LONG=1 $(CTEST) --timeout 7200

lint: all
	@scripts/setup.sh --check lint || scripts/setup.sh lint
	@scripts/lint.sh

clean:
	rm -rf build demo.mp4

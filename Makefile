# A thin front for CMake, which does the real work.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 600
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B $(1) --log-level=WARNING $(2)
compile = cmake --build $(1) --parallel $(JOBS) $(2)
run_tests = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error $(2)

.NOTPARALLEL:
.PHONY: all demo test sanitize lint format bench fuzz install package clean

all:
	@scripts/require.sh --check build
	@$(call configure,$(BUILD),-DNIMBER_TESTS=OFF -DNIMBER_WERROR=OFF)
	@$(call compile,$(BUILD))

demo:
	@scripts/require.sh build
	@$(MAKE) all
	$(BUILD)/nimber judge bwcell examples/bwcell_sample.txt

test:
	@scripts/require.sh build package test
	@$(call configure,$(BUILD),-DNIMBER_TESTS=ON -DNIMBER_WERROR=$(if $(CI),ON,OFF))
	@$(call compile,$(BUILD))
	@$(call run_tests,$(BUILD))

sanitize:
	@scripts/require.sh build test
	@$(call configure,$(BUILD)/asan,-DNIMBER_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-Og \
	  '-DNIMBER_SANITIZE=address;undefined')
	@$(call compile,$(BUILD)/asan)
	@$(call run_tests,$(BUILD)/asan)
	@$(call configure,$(BUILD)/tsan,-DNIMBER_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 \
	  -DNIMBER_SANITIZE=thread)
	@$(call compile,$(BUILD)/tsan,--target heaps_tests solvers_tests)
	@for tests in heaps solvers; do $(BUILD)/tsan/tests/$${tests}_tests --gtest_filter='*Threads*' || exit 1; done

lint:
	@scripts/require.sh build test lint
	@$(call configure,$(BUILD)/lint,-DNIMBER_TESTS=ON -DNIMBER_LINT=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
	@scripts/lint.sh $(BUILD)/lint $(JOBS)

format:
	@scripts/require.sh lint
	@scripts/lint.sh --format

bench:
	@scripts/require.sh build bench
	@$(MAKE) all
	python3 bench/run.py $(BUILD)/nimber $(SUITES)

fuzz:
	@scripts/require.sh build fuzz
	@$(call configure,$(BUILD)/fuzz,-DNIMBER_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
	  -DCMAKE_CXX_FLAGS=-O1 '-DNIMBER_SANITIZE=fuzzer-no-link;address;undefined')
	@$(call compile,$(BUILD)/fuzz,--target nimber_fuzz)
	@mkdir -p $(BUILD)/fuzz/found
	$(BUILD)/fuzz/fuzz/nimber_fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1000 -timeout=20 -dict=fuzz/rules.dict \
	  -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/found fuzz/corpus

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package:
	@scripts/require.sh build package
	@$(MAKE) all
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

clean:
	rm -rf $(BUILD)

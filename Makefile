# Everything is installed into .build/library, so nothing outside this folder changes.
LIBRARY := $(CURDIR)/.build/library
export R_LIBS := $(LIBRARY)$(if $(R_LIBS),:$(R_LIBS))
JOBS := $(shell getconf _NPROCESSORS_ONLN)

# The tests on public data sets are skipped without this folder.
ifneq ($(wildcard ../shared/data),)
export SWARMOMICS_TEST_DATA ?= $(abspath ../shared/data)
endif

CPP_FILES := $(filter-out src/RcppExports.cpp,$(shell find src tools -name '*.cpp' -o -name '*.h'))

.PHONY: demo test install lint format check document bench test-avx512 test-core clean

# Passed through the environment, so that any file name stays a file name.
demo: export DEMO_DATA := $(value DATA)
demo: export DEMO_OUTCOME := $(value OUTCOME)
demo: install
	@Rscript tools/demo.R

test: install
	@Rscript tools/require.R testthat withr
	@NOT_CRAN=true Rscript tools/test.R

install:
	@mkdir -p "$(LIBRARY)"
	@Rscript tools/require.R
	@echo "Building swarmomics (the log is in .build/install.log)"
	@MAKEFLAGS=-j$(JOBS) R CMD INSTALL --library="$(LIBRARY)" . >.build/install.log 2>&1 \
	  || { cat .build/install.log; exit 1; }

lint: install
	@Rscript tools/require.R lintr
	Rscript tools/lint.R
	clang-format --dry-run --Werror $(CPP_FILES)
	tools/lint-cpp.sh

format:
	clang-format -i $(CPP_FILES)

check: install
	@Rscript tools/require.R knitr rmarkdown testthat withr
	tools/check.sh

document: install
	@Rscript tools/require.R roxygen2
	Rscript -e 'Rcpp::compileAttributes(); roxygen2::roxygenise(load_code = "installed")'

bench: install
	@Rscript tools/require.R withr
	Rscript bench/speed.R

test-avx512: install
	tools/test-avx512.sh

# The core alone: with clang, and on aarch64 (Debian's g++-aarch64-linux-gnu and qemu-user).
test-core:
	tools/core-check.sh clang++ -O2
	RUNNER=qemu-aarch64 tools/core-check.sh aarch64-linux-gnu-g++ -O2 -static

clean:
	./cleanup
	rm -rf .build src/*.o src/*.so

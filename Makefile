# Everything is installed into .build/library, so nothing outside this folder changes.
LIBRARY := $(CURDIR)/.build/library
export R_LIBS := $(LIBRARY)$(if $(R_LIBS),:$(R_LIBS))
JOBS := $(shell getconf _NPROCESSORS_ONLN)

# The tests on public data sets are skipped without this folder.
ifneq ($(wildcard ../shared/data),)
export SWARMOMICS_TEST_DATA ?= $(abspath ../shared/data)
endif

CPP_FILES := $(filter-out src/RcppExports.cpp,$(shell find src tools -name '*.cpp' -o -name '*.h'))

.PHONY: demo test install lint format check document vignettes site bench coverage sanitize fuzz \
  sanitize-core test-avx512 test-arm clean

# Passed through the environment, so that any file name stays a file name.
demo: export DEMO_DATA := $(value DATA)
demo: export DEMO_OUTCOME := $(value OUTCOME)
demo: install
	@Rscript tools/demo.R

test: install
	@Rscript tools/require.R testthat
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
	@Rscript tools/require.R knitr rmarkdown testthat
	tools/check.sh $(CHECK_FLAGS)

document: install
	@Rscript tools/require.R roxygen2
	Rscript -e 'Rcpp::compileAttributes(); roxygen2::roxygenise(load_code = "installed")'

VIGNETTES ?= $(basename $(notdir $(wildcard data-raw/vignettes/*.Rmd)))
vignettes: install
	@Rscript tools/require.R glmnet knitr PMA
	for name in $(VIGNETTES); do Rscript tools/vignettes.R $$name || exit 1; done
	Rscript tools/readme-figure.R

site: install
	@Rscript tools/require.R pkgdown
	Rscript -e 'pkgdown::build_site(install = FALSE, preview = FALSE)'

bench: install
	Rscript bench/speed.R
	Rscript bench/families.R
	Rscript bench/safeguards-speed.R
	Rscript bench/reading.R
	Rscript bench/reading-omics.R
	Rscript bench/shards.R
	Rscript bench/blocks.R
	Rscript bench/hard-cases.R
	Rscript bench/exports.R
	Rscript bench/grid.R

coverage: install
	@Rscript tools/require.R covr testthat
	NOT_CRAN=true Rscript tools/coverage.R

# The core without R, built by clang, under AddressSanitizer and UBSan.
sanitize-core: install
	RUNNER='setarch -R' tools/core-check.sh clang++ -O1 -fsanitize=address,undefined \
	  -fno-sanitize-recover=all

# The tests under those two, and the core under ThreadSanitizer.
sanitize: install
	@Rscript tools/require.R testthat
	tools/sanitize.sh
	RUNNER='setarch -R' tools/core-check.sh clang++ -O1 -g -fsanitize=thread

SECONDS_EACH ?= 600
fuzz: install
	@Rscript tools/require.R pgenlibr testthat vcfppR
	tools/fuzz.sh $(SECONDS_EACH)

test-avx512: install
	tools/test-avx512.sh

# The core alone, with Debian's g++-aarch64-linux-gnu and qemu-user.
test-arm: install
	RUNNER=qemu-aarch64 tools/core-check.sh aarch64-linux-gnu-g++ -O2 -static

clean:
	./cleanup
	rm -rf .build src/*.o src/*.so

#' @section Options:
#' * `swarmomics.kernel`: forces an instruction set, one of `"avx512"`, `"avx2"`, and `"sse2"` or
#'   `"neon"`. By default the widest that the processor has is used. Results do not depend on it.
#' @keywords internal
#' @useDynLib swarmomics, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang %||% caller_arg caller_env current_env
#' @importFrom tibble tibble as_tibble
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

# Stored in every object and result, so that later releases can read them.
format_version <- 1L

# The family-wise level behind the words "significant" and `kind`.
significance_level <- 0.05

the <- new.env(parent = emptyenv())

.onLoad <- function(libname, pkgname) {
  the$pid <- Sys.getpid()
}

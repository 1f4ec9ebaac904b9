#' Fetch the public data behind the two papers
#'
#' Downloads a data set from addresses that are pinned to one version, checks each file against its
#' checksum, and keeps it for next time. The files belong to others: heed the credit and the terms
#' that are printed.
#'
#' * `"amd"`: the genotypes of Klein et al. (2005), 96 cases of age-related macular degeneration and
#'   50 controls. Their provider has dropped the SNPs with over 10% missing calls, which leaves
#'   102,281. [simulate_amd()] makes a stand-in.
#' * `"crc"`: TCGA's colorectal tumours that have copy number, mutations and methylation, with
#'   expression for the rectal ones. The sample columns are `stage` (`"I/II"` or `"III/IV"`),
#'   `msi` (`"high"` or `"not high"`), the `days` of follow-up, and `died` (1 if they ended in
#'   death). This is not the DSFPSO paper's matrix, which is not public.
#' * `"chol"`: TCGA's 36 bile duct tumours and 9 normal tissues, with expression and copy number,
#'   and the sample column `status`. It needs the Bioconductor package org.Hs.eg.db.
#'
#' @param name `"amd"`, `"crc"` or `"chol"`.
#' @param from Where to get the files instead: a folder that holds them at any depth, or the address
#'   of a mirror that has them side by side. By default the option `swarmomics.from`.
#' @param cache The folder in which downloads are kept. Delete it to free the space.
#' @returns A [genotypes] object for `"amd"`, and otherwise an [omics] object.
#' @examples
#' \dontrun{
#' crc <- fetch_dataset("crc")
#' rank_genes(crc, "msi", case = "high")
#' }
#' @export
fetch_dataset <- function(name, from = getOption("swarmomics.from"),
                          cache = tools::R_user_dir("swarmomics", "cache")) {
  call <- current_env()
  check_choice(name, names(datasets()))
  is_address <- rlang::is_string(from) && grepl("^https?://", from)
  if (!is.null(from) && !is_address && !(rlang::is_string(from) && dir.exists(from))) {
    abort("{.arg from} must be a folder or a web address, not {describe_value(from)}.")
  }
  if (!rlang::is_string(cache)) {
    abort("{.arg cache} must be the path of a folder, not {describe_value(cache)}.")
  }
  dataset <- datasets()[[name]]
  paths <- lapply(dataset$files, function(file) {
    if (is.null(from) || is_address) {
      download_once(file, from, file.path(cache, name), call)
    } else {
      find_in_folder(file, from, call)
    }
  })
  data <- dataset$load(paths, call)
  inform(c("{dataset$credit}", i = "{dataset$terms}"))
  data
}

# A checksum is SHA-256, or else the shorter name that git gives the file's contents.
has_checksum <- function(path, checksum) {
  if (!utils::file_test("-f", path)) {
    return(FALSE)
  }
  bytes <- readBin(path, "raw", file.size(path))
  if (nchar(checksum) == 64) {
    return(cli::hash_raw_sha256(bytes) == checksum)
  }
  cli::hash_raw_sha1(c(charToRaw(sprintf("blob %d", length(bytes))), as.raw(0), bytes)) == checksum
}

find_in_folder <- function(file, folder, call) {
  paths <- list.files(folder, recursive = TRUE, full.names = TRUE)
  paths <- paths[basename(paths) == basename(file$url)]
  if (length(paths) == 0) {
    abort(
      c("{.file {folder}} has no {.file {basename(file$url)}}.", i = "It is at {file$url}"), call
    )
  }
  Find(\(path) has_checksum(path, file$checksum), paths) %||%
    abort("{.file {paths[1]}} is damaged or another version: its checksum differs.", call)
}

# Only a file that is whole ever has its name in the cache.
download_once <- function(file, mirror, folder, call) {
  path <- file.path(folder, basename(file$url))
  if (has_checksum(path, file$checksum)) {
    return(path)
  }
  url <- if (is.null(mirror)) file$url else paste0(sub("/*$", "/", mirror), basename(file$url))
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  draft <- withr::local_tempfile(pattern = "draft-", tmpdir = folder)
  withr::local_options(timeout = max(600, getOption("timeout")))
  problem <- rlang::catch_cnd(
    utils::download.file(url, draft, mode = "wb", quiet = !interactive()), c("error", "warning")
  )
  if (!is.null(problem) || !has_checksum(draft, file$checksum)) {
    cause <- if (is.null(problem)) "Its checksum differs." else conditionMessage(problem)
    abort(
      c(
        "Cannot download {url}", x = "{cause}",
        i = "Try again, or get the file another way and give its folder as {.arg from}."
      ),
      call
    )
  }
  if (!suppressWarnings(file.rename(draft, path))) {
    abort("Cannot write {.file {path}}.", call)
  }
  path
}

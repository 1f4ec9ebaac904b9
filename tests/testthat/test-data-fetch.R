# The address of a folder's files, on this machine only.
local_server <- function(folder, frame = parent.frame()) {
  skip_if_not_installed("httpuv")
  skip_on_cran()
  port <- httpuv::randomPort()
  server <- httpuv::startServer("127.0.0.1", port, list(staticPaths = list(`/` = folder)))
  withr::defer(server$stop(), frame)
  withr::local_envvar(no_proxy = "127.0.0.1", .local_envir = frame)
  paste0("http://127.0.0.1:", port)
}

test_that("only a whole download enters the cache, where it then stays", {
  served <- withr::local_tempdir()
  cache <- withr::local_tempdir()
  mirror <- local_server(served)
  bytes <- charToRaw("hello\n")
  file <- list(url = "https://example.org/a/data.txt", checksum = cli::hash_raw_sha256(bytes))
  download <- \() download_once(file, mirror, cache, NULL)

  expect_refusal(download(), "Cannot download .*data.txt")
  for (damaged in list(bytes[1:3], rev(bytes))) {
    writeBin(damaged, file.path(served, "data.txt"))
    expect_refusal(download(), "checksum differs")
    expect_length(list.files(cache), 0)
  }
  writeBin(bytes, file.path(served, "data.txt"))
  writeLines("spoilt", file.path(cache, "data.txt"))
  expect_equal(readLines(download()), "hello")
  unlink(file.path(served, "data.txt"))
  expect_equal(list.files(cache, full.names = TRUE), download())
  # As `git hash-object` names it.
  expect_true(has_checksum(download(), "ce013625030ba8dba906f756967f9e9ca394464a"))
})

test_that("a user's own files are checked too", {
  folder <- withr::local_tempdir()
  expect_refusal(fetch_dataset("amd", folder), "has no .*AMDg.zip")
  writeLines("not it", file.path(folder, "AMDg.zip"))
  expect_refusal(fetch_dataset("amd", folder), "checksum differs")
  expect_refusal(fetch_dataset("amd", "nowhere"), "`from` must be")
})

test_that("a zip of a .ped and a .map with numbered alleles is read, whatever their names", {
  skip_if(Sys.which("zip") == "", "zip is not installed")
  study <- small_study()
  lines <- format_lines(study)
  withr::local_dir(withr::local_tempdir())
  dir.create("inner")
  writeLines(chartr("AG", "12", lines$ped), "inner/Some.PED", sep = "\r\n")
  writeLines(gsub(" ", "\t", lines$map), "inner/other.map", sep = "\r\n")
  utils::zip("a.zip", "inner", "-rq", zip = "zip")
  amd <- load_amd(list(zip = "a.zip"), NULL)
  expect_equal(as.matrix(amd), study$calls)
  expect_equal(sample_info(amd)$phenotype, study$status + 1)
})

test_that("the cancer studies come ready to rank, with their credit", {
  served <- withr::local_tempdir()
  file.copy(list.files(public_data("omics", "crc_tcga"), full.names = TRUE), served)
  expect_message(crc <- fetch_dataset("crc", local_server(served), withr::local_tempdir()), "ODbL")
  expect_equal(nrow(crc), 216)
  expect_setequal(feature_info(crc)$layer, c("cnv", "mutation", "methylation", "expression"))
  expect_equal(sum(!is.na(sample_info(crc)$stage)), 215)
  patient <- sample_info(crc)[grep("A6.2676", rownames(crc)), ]
  expect_equal(c(patient$days, patient$died, sum(sample_info(crc)$died)), c(1305, 1, 39))

  skip_if_not_installed("org.Hs.eg.db")
  chol <- quietly(fetch_dataset("chol", public_data("omics")))
  expect_equal(c(table(sample_info(chol)$status)), c(normal = 9, tumour = 36))
})

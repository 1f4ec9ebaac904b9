# The data sets of fetch_dataset(): where their files are, and how those become an object.

pinned_file <- function(repository, commit, path, checksum) {
  url <- paste("https://raw.githubusercontent.com", repository, commit, path, sep = "/")
  list(url = url, checksum = checksum)
}

oncoscape_file <- function(name, checksum) {
  pinned_file(
    "FredHutch/Oncoscape", "9dd1abf05834e5642b79a7c19414169c87ab816a",
    paste0("r_modules/dataPackages/TCGAcoadread/inst/extdata/", name), checksum
  )
}

datasets <- function() list(amd = amd_dataset(), crc = crc_dataset(), chol = chol_dataset())

amd_dataset <- function() {
  list(
    files = list(zip = pinned_file(
      "jurgott/gpm_data", "079058d13cca70ded3df940ac0f82925a669ffd2", "AMDg.zip",
      "47c7b01399f45888f5d13fd1f328a1459e82380f"
    )),
    load = load_amd,
    credit = paste(
      "Data from Klein et al. (2005), Science 308, 385-389, doi:10.1126/science.1109557, provided
       by",
      "Jurg Ott."
    ),
    terms = "They have no licence. Their provider asks that you cite that paper if you publish."
  )
}

crc_dataset <- function() {
  list(
    files = list(
      cnv = oncoscape_file(
        "mtx.cn.RData", "653a8601ae6328f0fb69f5cabbf862e76a9497f3693cdaf52e9df55e9a8b7d9d"
      ),
      mutation = oncoscape_file(
        "mtx.mut.RData", "e10bd1221cdde2054c9425a70894ee14e6ebbb63446f54bddb0e1949a9eb9f19"
      ),
      methylation = oncoscape_file(
        "mtx.methHM27.RData", "74d02f7b77d7721fb3431f19a330a199865b966c846d4f04d0d440ae71fbfcdc"
      ),
      history = oncoscape_file(
        "tbl.ptHistory.RData", "1c485934996ef7e6b7a801ddf2c76862a99c22b565bae39dfd0cd1e331b9b4de"
      ),
      expression = pinned_file(
        "RTCGA/RTCGA.mRNA", "dffd7dc22d0766e1841e4e0701f9a1a116193097", "data/READ.mRNA.rda",
        "420f78075b289976ef3c9d7f9d179ff7355e17ad275876bb9819442ddee53127"
      ),
      clinical = pinned_file(
        "cBioPortal/datahub", "b2cd94089d38e2c97f16fe05c730c7b88a7de468",
        "public/coadread_tcga_pub/tmb_output_data_clinical_sample.txt",
        "b246682f77f592710fedddb85c3c7ed825fc2a3320da1fbd07a5053a70b652f8"
      )
    ),
    load = load_crc,
    credit = "Data from The Cancer Genome Atlas (COAD and READ), through Oncoscape, RTCGA and
              cBioPortal.",
    terms = paste(
      "Oncoscape's files are under the MIT licence (their package says GPL-2), RTCGA's under
       GPL-2,",
      "and cBioPortal's under the ODbL and the Broad Institute's licence for its TCGA pipeline."
    )
  )
}

chol_dataset <- function() {
  list(
    files = list(
      expression = pinned_file(
        "WangX-Lab/gdGSE", "a0b26746e6d70d90723f53f2dae743b7bf217058", "data/Bulk_exp_matrix.rda",
        "cd8ee033ee3ba286a1106073fc2e8627543094839ee34377f1de9bfb078704cc"
      ),
      segments = pinned_file(
        "cBioPortal/datahub", "63f0528e25945d547323576979a3f820da268297",
        "public/chol_tcga/chol_tcga_data_cna_hg19.seg",
        "68742399da8eaaed0af7e7579e354365aaadcc2d956b5475b36cbef83c448fe7"
      ),
      genes = pinned_file(
        "bioc/multiOmicsViz", "eae9e67fe92fe24abeb013a8fcacf9839bc48fc6",
        "inst/extdata/genelocate.txt",
        "a2393d2b9a13f776254e1b0ff5b5068fbb14613ebbbcff395cbd4b2af23b6409"
      )
    ),
    load = load_chol,
    credit = "Data from The Cancer Genome Atlas (CHOL), through gdGSE, cBioPortal and
              multiOmicsViz.",
    terms = paste(
      "gdGSE's file is under the MIT licence, multiOmicsViz's under the LGPL, and cBioPortal's
       under",
      "the ODbL and the Broad Institute's licence for its TCGA pipeline."
    )
  )
}

load_object <- function(path) {
  objects <- new.env()
  objects[[load(path, objects)[[1]]]]
}

load_amd <- function(paths, call) {
  folder <- withr::local_tempdir()
  files <- reading(paths$zip, call, utils::unzip(paths$zip, exdir = folder, junkpaths = TRUE))
  for (extension in c("ped", "map")) {
    found <- files[tolower(tools::file_ext(files)) == extension & !startsWith(basename(files), ".")]
    if (length(found) != 1) {
      abort("{.file {paths$zip}} must hold one .{extension} file.", call)
    }
    file.rename(found, file.path(folder, paste0("amd.", extension)))
  }
  read_genotypes(file.path(folder, "amd.ped"))
}

load_crc <- function(paths, call) {
  layers <- lapply(paths[c("cnv", "mutation", "methylation")], load_object)
  tumours <- Reduce(intersect, lapply(layers, rownames))
  layers <- lapply(layers, \(layer) layer[tumours, ])
  among_tumours <- \(ids) match(id_key(tumours), id_key(as_text(ids)))

  rectal <- load_object(paths$expression)
  rows <- stats::na.omit(among_tumours(rectal[[1]]))
  layers$expression <- as.matrix(rectal[rows, -1])
  rownames(layers$expression) <- rectal[[1]][rows]

  history <- load_object(paths$history)
  history <- history[match(substr(tumours, 1, 12), history$ptID), ]
  stage <- history$Pathology.S.Stage
  clinical <- read_delimited(paths$clinical, call)
  msi <- clinical$MSI_STATUS[among_tumours(clinical$SAMPLE_ID)]
  samples <- tibble(
    sample = tumours,
    stage = ifelse(is.na(stage), NA, ifelse(grepl("III|IV", stage), "III/IV", "I/II")),
    msi = factor(
      c("not high", "not high", "high")[match(msi, c("MSS", "MSI-L", "MSI-H"))],
      c("not high", "high")
    ),
    days = history$Survival, died = as.integer(history$Status.status == "Dead")
  )
  suppressMessages(as_omics(layers, clinical = samples))
}

load_chol <- function(paths, call) {
  require_package("org.Hs.eg.db", "to name the genes", call, on_bioconductor = TRUE)
  expression <- t(as.matrix(load_object(paths$expression)))
  symbols <- AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egSYMBOL)
  colnames(expression) <- symbols$symbol[match(colnames(expression), symbols$gene_id)]
  cnv <- suppressMessages(
    read_layer(paths$segments, as_gene_ranges(paths$genes, call), call)
  )$values
  layers <- list(
    expression = expression[, !is.na(colnames(expression))],
    cnv = cnv[id_key(rownames(cnv)) %in% id_key(rownames(expression)), ]
  )
  is_tumour <- substr(rownames(expression), 14, 14) == "0"
  samples <- tibble(sample = rownames(expression), status = ifelse(is_tumour, "tumour", "normal"))
  suppressMessages(as_omics(layers, clinical = samples))
}

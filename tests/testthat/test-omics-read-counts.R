expected <- named_matrix(c("u1", "u2"), c("TP53", "KRAS"), c(1, 2, 10, 20))

# A file for each of two samples. Each @ becomes the sample's number.
count_files <- function(name, ..., frame = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = frame)
  vapply(1:2, \(i) omics_file(gsub("@", i, name), gsub("@", i, c(...)), folder = folder), "")
}

test_that("a file for each sample makes one layer, whichever tool wrote it", {
  tools <- list(
    c(
      "u@.rna_seq.augmented_star_gene_counts.tsv", "# gene-model: GENCODE v36",
      "gene_id|gene_name|gene_type|unstranded|stranded_first|tpm_unstranded", "N_unmapped|||9|9|",
      "ENSG01.1|TP53|protein_coding|@|0|0.5", "ENSG02.7|KRAS|protein_coding|@0|0|0.5"
    ),
    c("u@.htseq.counts", "TP53|@", "KRAS|@0", "__no_feature|7", "__ambiguous|3"),
    c("u@_ReadsPerGene.out.tab", "N_unmapped|9|9|9", "TP53|@|0|0", "KRAS|@0|0|0"),
    c("u@/quant.sf", "Name|Length|TPM|NumReads", "TP53|9|0.5|@", "KRAS|9|0.5|@0"),
    c("run@.txt", "gene|u@", "TP53|@", "KRAS|@0"),
    c(
      "run@.txt", "# Program:featureCounts v2", "Geneid|Chr|Start|End|Strand|Length|bam/u@.bam",
      "TP53|17;17|1;5|3;9|-;-|8|@", "KRAS|12|1|9|-|9|@0"
    )
  )
  for (tool in tools) {
    expect_equal(by_gene(read_omics(count_files(tool[1], tool[-1]))), expected, info = tool[1])
  }
  paths <- count_files(tools[[1]][1], tools[[1]][-1])
  expect_equal(by_gene(read_omics(dirname(paths[1]))), expected)
  expect_equal(c(by_gene(read_omics(paths, assay = "tpm_unstranded"))), rep(0.5, 4))
  expect_equal(rownames(quietly(read_omics(setNames(paths, c("x", "y"))))), c("x", "y"))
  expect_refusal(read_omics(paths, assay = "tpm"), "no assay \"tpm\".*tpm_unstranded")
})

test_that("files are aligned by gene, and must have the same genes", {
  first <- omics_file("u1.counts", "TP53|1", "KRAS|10")
  second <- omics_file("u2.counts", "KRAS|20", "TP53|2")
  expect_equal(by_gene(read_omics(c(first, second))), expected)
  other <- omics_file("u3.counts", "TP53|1", "MYC|10")
  expect_refusal(read_omics(c(first, other)), "same genes.*MYC")
})

test_that("annotation columns are not samples, and summary rows are not genes", {
  path <- omics_file(
    "x.txt", "# Program:featureCounts v2.0.1; Command:\"featureCounts\" \"-a\" \"x.gtf\"",
    "Geneid|Chr|Start|End|Strand|Length|u1/Aligned.out.bam|u2/Aligned.out.bam",
    "TP53|17|1|9|-|9|1|2", "N_unmapped|1|1|1|+|1|7|7", "KRAS|12|1|9|-|9|10|20"
  )
  expect_equal(by_gene(read_omics(path)), expected)
  expect_refusal(read_omics(path, assay = "x"), "`assay` is only for")
  # Only the genes' names orient this matrix.
  skip_if_not_installed("org.Hs.eg.db")
  expect_equal(by_gene(as_omics(list(rna = cbind(expected, `__no_feature` = 7)))), expected)
})

test_that("a spreadsheet's error in the first row of counts is not taken for a header", {
  path <- text_file(c("TP53\t#DIV/0!", "KRAS\t5", "EGFR\t7"), ".txt")
  expect_refusal(read_omics(path), "#DIV/0!.*row 1")
})

test_that("files are aligned by gene, whether or not they have the first one's order", {
  file_of <- function(genes, counts) {
    text_file(c("gene_id\tcount", paste(genes, counts, sep = "\t")), ".txt", frame = frame)
  }
  frame <- environment()
  genes <- c("TP53", "KRAS", "EGFR", "MYC")
  swapped <- genes[c(1, 3, 2, 4)]
  paths <- c(a = file_of(genes, 1:4), b = file_of(genes, 5:8), c = file_of(swapped, 1:4))
  expect_equal(unname(quietly(read_omics(paths))$layers[[1]]), rbind(1:4, 5:8, c(1, 3, 2, 4)))
})

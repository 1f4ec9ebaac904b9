library(testthat)
library(swarmomics)

test_check("swarmomics")

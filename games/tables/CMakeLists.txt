shapcert_library(tables PUBLIC shapcert::games PRIVATE shapcert_deps::csv hwy::hwy_contrib hwy::hwy)
shapcert_tests(tables)

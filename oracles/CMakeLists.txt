shapcert_library(oracles PUBLIC shapcert::games)
shapcert_tests(oracles)

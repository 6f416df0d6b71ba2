shapcert_library(games PUBLIC shapcert::base)
shapcert_tests(games)

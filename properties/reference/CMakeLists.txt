shapcert_library(reference PUBLIC shapcert::algorithms shapcert::oracles)
shapcert_tests(reference)

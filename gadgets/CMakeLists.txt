shapcert_library(gadgets PUBLIC shapcert::algorithms)
shapcert_tests(gadgets)

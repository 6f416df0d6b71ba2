shapcert_library(audit PUBLIC shapcert::reference)
shapcert_tests(audit)

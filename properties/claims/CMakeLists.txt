shapcert_library(claims PUBLIC shapcert::checker shapcert::reference)
shapcert_tests(claims)

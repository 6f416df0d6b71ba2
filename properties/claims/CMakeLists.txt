shapcert_library(claims PUBLIC shapcert::checker shapcert::reference PRIVATE shapcert::valuation)
shapcert_tests(claims)

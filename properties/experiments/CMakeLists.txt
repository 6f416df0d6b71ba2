shapcert_library(experiments PUBLIC shapcert::valuation
                 PRIVATE shapcert::reference shapcert_deps::boost_math)
shapcert_tests(experiments shapcert::reference)

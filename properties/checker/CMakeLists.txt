shapcert_library(checker PUBLIC shapcert::gadgets PRIVATE rapidcheck)
shapcert_tests(checker)

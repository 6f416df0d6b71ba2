add_library(shapcert_valuation INTERFACE)
add_library(shapcert::valuation ALIAS shapcert_valuation)

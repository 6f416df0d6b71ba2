add_library(shapcert_tables INTERFACE)
add_library(shapcert::tables ALIAS shapcert_tables)

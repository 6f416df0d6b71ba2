add_library(shapcert_experiments INTERFACE)
add_library(shapcert::experiments ALIAS shapcert_experiments)

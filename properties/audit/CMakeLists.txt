add_library(shapcert_audit INTERFACE)
add_library(shapcert::audit ALIAS shapcert_audit)

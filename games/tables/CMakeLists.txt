shapcert_library(tables PUBLIC shapcert::games PRIVATE shapcert_deps::csv hwy::hwy_contrib hwy::hwy)
shapcert_tests(tables)
# Square roots then need no call to the C library.
target_compile_options(shapcert_tables PRIVATE -fno-math-errno)

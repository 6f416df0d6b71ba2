shapcert_library(data PUBLIC shapcert::games PRIVATE shapcert_deps::utf8proc shapcert_deps::zlib
                 hwy::hwy_contrib hwy::hwy $<BUILD_INTERFACE:shapcert_deps::date>
                 $<BUILD_INTERFACE:shapcert_deps::boost>)
# Highway includes it once for each SIMD target.
set_source_files_properties(neighbours/pair_sums.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
shapcert_tests(data)
# A square root that may set errno is not vectorised.
target_compile_options(shapcert_data PRIVATE -fno-math-errno)

shapcert_library(base PUBLIC shapcert_deps::gmpxx fmt::fmt nlohmann_json::nlohmann_json
                 PRIVATE shapcert_deps::utf8proc)
shapcert_tests(base shapcert_deps::mpfr)

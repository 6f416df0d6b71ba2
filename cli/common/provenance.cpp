#include "cli/common/provenance.hpp"

#include "algorithms/core/flint.hpp"

namespace shapcert::cli {

checker::Provenance this_build() {
#if __FLINT_RELEASE >= 30000
  const char* const arb = flint_version;
#else
  const char* const arb = arb_version;
#endif
#ifdef __clang__
  const char* const compiler = "Clang " __clang_version__;
#else
  const char* const compiler = "GCC " __VERSION__;
#endif
  return {version(),
          commit(),
          {{"GMP", gmp_version},
           {"FLINT", std::string(flint_version)},
           {"Arb", arb},
           {"compiler", compiler}}};
}

}  // namespace shapcert::cli

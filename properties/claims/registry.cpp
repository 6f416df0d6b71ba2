#include "properties/claims/registry.hpp"

namespace shapcert::claims {

// Each is defined in the file of its name.
// clang-format off
#define SHAPCERT_CLAIM_FILES(each)                                                              \
  each(lyu_positioning) each(lyu_decomposition) each(lyu_counting) each(lyu_identities)         \
  each(lyu_certificate) each(lyu_gadget_values) each(lyu_reductions) each(lyu_parsimony)        \
  each(lyu_soft_labels) each(lyu_numbers) each(lyu_errata_exact) each(lyu_errata_certificate)   \
  each(lyu_errata_hardness) each(bax_bins) each(bax_majority) each(bax_errata) each(peer_games) \
  each(exact_engines) each(certified_engines) each(error_bounds) each(lyu_open_question)        \
  each(valuations) each(refusals) each(large_games) each(axioms)
// clang-format on

#define SHAPCERT_DECLARE(file) checker::Claims file(Profile profile);
SHAPCERT_CLAIM_FILES(SHAPCERT_DECLARE)

checker::Claims all_claims(Profile profile) {
  checker::Claims all;
  const auto add = [&](const std::string& file, checker::Claims claims) {
    for (auto& claim : claims) {
      claim.source = "properties/claims/" + file + ".cpp";
      all.push_back(std::move(claim));
    }
  };
#define SHAPCERT_ADD(file) add(#file, file(profile));
  SHAPCERT_CLAIM_FILES(SHAPCERT_ADD)
  return all;
}

}  // namespace shapcert::claims

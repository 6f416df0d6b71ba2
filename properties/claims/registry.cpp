#include "properties/claims/registry.hpp"
#include "properties/claims/support/proved.hpp"

namespace shapcert::claims {

// The file folder/name.cpp defines the function folder_name.
// clang-format off
#define SHAPCERT_CLAIM_FILES(each)                                                                \
  each(lyu, positioning) each(lyu, decomposition) each(lyu, counting) each(lyu, identities)       \
  each(lyu, certificate) each(lyu, gadget_values) each(lyu, reductions) each(lyu, parsimony)      \
  each(lyu, verified_gadgets) each(lyu, soft_labels) each(lyu, numbers) each(lyu, errata_exact)   \
  each(lyu, errata_certificate) each(lyu, errata_hardness) each(bax, bins) each(bax, majority)    \
  each(bax, errata) each(engines, peer_games) each(engines, exact) each(engines, verified_values) \
  each(engines, certified) each(engines, error_bounds) each(lyu, open_question)                   \
  each(valuation, tables) each(valuation, geometry) each(valuation, refusals) each(engines, large_games)                    \
  each(engines, axioms) each(engines, rounding_count) each(engines, owen) \
  each(engines, class_losses) each(engines, sampling) each(engines, levels) each(valuation, ties) \
  each(engines, blocks) each(lyu, absolute_loss) each(lyu, series)                                \
  each(valuation, verified_enclosures) each(valuation, labels)
// clang-format on

#define SHAPCERT_DECLARE(folder, name) checker::Claims folder##_##name(Profile profile);
SHAPCERT_CLAIM_FILES(SHAPCERT_DECLARE)

checker::Claims all_claims(Profile profile) {
  checker::Claims all;
  const auto add = [&](const std::string& file, checker::Claims claims) {
    for (auto& claim : claims) {
      claim.source = "properties/claims/" + file + ".cpp";
      if (const auto found = proofs_of_claims().find(claim.id); found != proofs_of_claims().end()) {
        claim.proof = found->second;
      }
      all.push_back(std::move(claim));
    }
  };
#define SHAPCERT_ADD(folder, name) add(#folder "/" #name, folder##_##name(profile));
  SHAPCERT_CLAIM_FILES(SHAPCERT_ADD)
  return all;
}

}  // namespace shapcert::claims

#pragma once

#include "properties/checker/claim.hpp"
#include "properties/checker/random.hpp"
#include "properties/claims/support/profile.hpp"

/// The families of cases that claims are checked on.
namespace shapcert::claims {

using namespace checker;
using games::Game;
using games::Kind;
using games::Loss;

/// The one case of a polynomial identity.
Regime symbolic();
/// Every case that `name` describes.
Regime listed(std::string name, std::vector<Input> inputs);
/// Fixed cases that stand for more than themselves, and so count as a sample.
Regime spot_checks(std::string name, std::vector<Input> inputs);
Regime sampled(std::string name, std::size_t count, std::function<Input()> make);
Regimes operator+(Regimes first, const Regimes& second);

/// The same regimes with each game changed by `edit`, which may draw. The list is then sampled.
Regimes varied(Regimes regimes, const std::function<void(GameCase&)>& edit);

/// Every N <= most, with every K <= N + 1.
Regime all_sizes(std::size_t most);
/// Every N in a range, with K = 1.
Regime all_counts(std::size_t least, std::size_t most);

// Regression and soft labels: loss_regimes.cpp.

/// Every game of at most `most` points on a few weights and targets or labels.
Regime all_small_regressions(std::size_t most);
Regime all_small_soft_labels(std::size_t most);
/// `each` games of at most `most` points for each regime that Lyu names, with the paper's losses.
Regimes regression_regimes(std::size_t each, std::size_t most);
Regimes soft_label_regimes(std::size_t each, std::size_t most);
/// Games of least..most points in turn, with small integers and K in 1..7.
Regime larger_regressions(std::size_t count, std::size_t least, std::size_t most);
Regime larger_soft_labels(std::size_t count, std::size_t least, std::size_t most);
/// Games with an epsilon that test Theorem 2, some so coarse that its bounds are nearly tight.
Regimes rounding_regimes(std::size_t each);

// Single games, drawn: draws.cpp.

std::size_t draw_count(std::size_t least, std::size_t most);
Rational draw_fraction(long least, long most, long largest_denominator);
Values draw_values(std::size_t n, const std::function<Rational()>& draw_one);
/// Small integer weights and targets, or small fractions.
GameCase draw_regression(std::size_t n, bool fractions = false);
GameCase draw_soft_label(std::size_t n, std::size_t classes);
/// Any game of that kind, with any of its losses.
GameCase draw_game(Kind kind, std::size_t n);
/// Squared, Brier or share loss.
GameCase draw_quadratic_game(std::size_t n);
void draw_semivalue(GameCase& game);
void draw_groups(GameCase& game);
/// Cuts the points into levels of about `usual_size`, each with the weight of its first point.
void draw_levels(GameCase& game, std::size_t usual_size = 3);

/// `each` games of 1..most points for each of the kinds.
Regimes game_regimes(std::size_t each, std::size_t most,
                     const std::vector<Kind>& kinds = {Kind::regression, Kind::soft_label,
                                                       Kind::match, Kind::vote, Kind::majority,
                                                       Kind::bin});
/// Every list of at most `most` binary labels, with every K <= N + 1 that the kind allows.
Regime all_labellings(Kind kind, std::size_t most);

// Subset-Sum and formulas: gadget_regimes.cpp.

/// Every multiset of at most `most` items from 1..largest, with every target in 0..A + 1.
Regime all_subset_sums(std::size_t most, long largest);
/// Items from 1..largest, and a target that is the sum of some of them.
SubsetSum draw_solvable(std::size_t items, long largest);
/// The target is the sum of a subset, or one more.
Regime random_subset_sums(std::size_t count, std::size_t least, std::size_t most, long largest);
/// Every set of at most `most` dummy counts from 0..largest.
Regime all_dummy_sets(std::size_t most, std::size_t largest);
Regime random_formulas(std::string name, std::size_t count, std::size_t most_variables,
                       std::size_t most_clauses, std::size_t narrowest, std::size_t widest);

}  // namespace shapcert::claims

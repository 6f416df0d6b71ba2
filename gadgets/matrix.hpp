#pragma once

#include <vector>

#include "base/number.hpp"

/// The coefficient matrix of Lyu's Lemma 19, and exact linear algebra by FLINT.
namespace shapcert::gadgets {

using Matrix = std::vector<Values>;
using Dummies = std::vector<std::size_t>;

/// Throws unless there is at least one count, and all are distinct and within limits.
void validate_dummies(const Dummies& dummies);

/// B, with B[j][s] = s! (n + m_j - s)! for n + 1 dummy counts m_j.
Matrix coefficient_matrix(const Dummies& dummies);
/// det B by Cauchy's product formula.
Rational cauchy_determinant(const Dummies& dummies);

Rational determinant(const Matrix& square);
/// Both throw std::domain_error if the matrix is singular.
Matrix inverse(const Matrix& square);
Values solve_linear(const Matrix& square, const Values& right);

}  // namespace shapcert::gadgets

// The unrotated families. Their parameters have been checked against the table in family.cpp.
#pragma once

#include "copula/pair/pair_copula.hpp"

namespace causant::copula {

// algebraic.cpp
PairPtr independence();
PairPtr upper_frechet();
PairPtr lower_frechet();
PairPtr farlie_gumbel_morgenstern(double theta);
PairPtr plackett(double theta);
PairPtr raftery(double theta);

// elliptical.cpp
PairPtr gaussian(double rho);
PairPtr student(double rho, double degrees);

// generators.cpp
PairPtr ali_mikhail_haq(double theta);
PairPtr clayton(double theta);
PairPtr frank(double theta);
PairPtr gumbel(double theta);
PairPtr joe(double theta);
PairPtr bb1(double theta, double delta);
PairPtr bb6(double theta, double delta);
PairPtr bb7(double theta, double delta);
PairPtr bb8(double theta, double delta);

// extreme_value.cpp
PairPtr galambos(double theta);
PairPtr husler_reiss(double theta);
PairPtr tawn(double alpha, double beta, double gamma);
PairPtr marshall_olkin(double alpha, double beta);

// mixture.cpp
PairPtr mixture(std::vector<PairPtr> components, std::vector<double> weights);

}  // namespace causant::copula

// The inner loops of Gaussian densities over blocks of rows, on the widest instruction set. A row's
// bits do not depend on where it stands.
#pragma once

#include "numeric/matrix.hpp"

namespace causant::density {

// out = scale × each row's squared distance from the point
void squared_distances(ConstView rows, std::span<const double> point, double scale,
                       std::span<double> out);
// Where `distances` is below `least`, it takes its place, and `labels` becomes `label`.
void keep_nearer(std::span<const double> distances, double label, std::span<double> least,
                 std::span<double> labels);

// out = shift - ½ |(row - mean) whitener|², for an upper triangular whitener. Only as much of it
// and of the mean is read as the rows have columns.
void whitened_log_kernels(ConstView rows, std::span<const double> mean, ConstView whitener,
                          bool is_diagonal, double shift, std::span<double> out);
// The first column of `out` is √weights, and the others √weights × (row - centre).
void weighted_deviations(ConstView rows, std::span<const double> centre,
                         std::span<const double> weights, View out);

// Turn logs into shares of the sum of their exponentials, and give the log of that sum: across
// each row, or along one list. A share below e⁻³⁰⁰ of the largest becomes 0.
void logs_to_shares(View logs, std::span<double> log_totals);
double logs_to_shares(std::span<double> logs);
// The same log, leaving the list undefined.
double log_sum_of_exponentials(std::span<double> logs);

void take_logs(std::span<double> values);

}  // namespace causant::density

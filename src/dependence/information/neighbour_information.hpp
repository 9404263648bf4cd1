// I(X; Y | Z) in nats, from the box around each row that reaches its k-th neighbour:
//
//   mean of ψ(m_xyz) + ψ(m_z) - ψ(m_xz) - ψ(m_yz)
//
// Each m counts, in those columns, the rows strictly inside the box or equal to the row, itself
// included. Without ties m_xyz is k, which gives the estimators of Kraskov, Stögbauer and
// Grassberger, and of Frenzel and Pompe; with labels on one side it gives Ross's.
#pragma once

#include "base/context.hpp"
#include "kernel/pairing.hpp"
#include "numeric/neighbour_tree.hpp"

namespace causant {

class NeighbourInformation {
 public:
  // The views are of neighbour_coordinates, and must outlive this. `z` may have no columns.
  // `neighbours` is less than the rows.
  NeighbourInformation(ConstView x, ConstView y, ConstView z, std::size_t neighbours,
                       const Context& context);

  // With y's rows as each pairing has them. A pairing may repeat a row.
  std::vector<double> estimates(std::span<const Pairing> pairings, const Context& context) const;
  double estimate(const Context& context) const;

  // How many pairings estimates() should get at once.
  static constexpr std::size_t kBatchSize = 8;
  // A bound on the memory, for that many rows and columns in all.
  static double bytes_needed(double rows, double columns) { return rows * (64 + 112 * columns); }

 private:
  std::vector<double> by_scanning(std::span<const Pairing> pairings, const Context& context) const;
  double by_tree(Pairing pairing, const Context& context) const;
  double term(std::size_t xyz, std::size_t z, std::size_t xz, std::size_t yz) const {
    return (digammas_[xyz] + digammas_[z]) - (digammas_[xz] + digammas_[yz]);
  }

  ConstView y_;
  std::size_t z_width_;
  Matrix xz_;  // Padded for a scan.
  std::size_t neighbours_;
  Array<double> digammas_;  // Plus Euler's constant, which cancels.
  // Empty when scanning is the quicker.
  std::optional<BallCounter> in_xz_;
  std::optional<BallCounter> in_z_;
};

}  // namespace causant

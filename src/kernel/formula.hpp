// A kernel as a user names it: a weighted sum of products, such as
// "0.5*gaussian(scale=2)+matern(nu=2.5)*linear".
#pragma once

#include <functional>

#include "base/method.hpp"
#include "base/settings.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// The table of kernels. A row's options are what goes in the brackets.
const std::vector<MethodInfo>& kernels();

// tile(i, j) = k(row i of a, row j of b)
using KernelCallback = std::function<void(ConstView a, ConstView b, View tile)>;

struct KernelTerm {
  std::string name;
  Options parameters;  // Those that were given.
  KernelCallback callback;

  bool takes(std::string_view parameter) const;
  // With the defaults filled in.
  Settings settings() const;
};

struct Kernel {
  struct Product {
    double weight = 1;
    std::vector<KernelTerm> terms;
  };

  std::vector<Product> products;

  static Kernel parse(std::string_view formula);
  static Kernel of_callback(KernelCallback callback);
  // From an option of the type kernel.
  static Kernel of_option(const OptionValue& value);

  OptionHandle as_option() const;
  std::string formula() const;
  // The only term, if there is one and its weight is 1.
  const KernelTerm* single() const;
  // Gives the parameter to each term that takes it and has none. False if there is no such term.
  bool offer(const std::string& parameter, const OptionValue& value);
};

}  // namespace causant

// A file with a sound checksum can still hold anything: each field is spoiled in turn.
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/operations.hpp"
#include "copula/model/sampling.hpp"

namespace causant::copula {
namespace {

Table small_table() {
  RandomStream random(0, "storage test");
  Array<double> a, b, c;
  for (int row = 0; row < 120; ++row) {
    a.push_back(random.normal());
    b.push_back(std::exp(a.back() + random.normal()));
    c.push_back(std::round(a.back() - random.normal()));
  }
  return Table({numeric_column("a", a), numeric_column("b", b), numeric_column("c", c)});
}

// Wrong values of the same type.
std::vector<Fields::Value> spoiled(const Fields::Value& value);

std::vector<Fields> spoiled(const Fields& fields) {
  std::vector<Fields> versions;
  for (const Fields::Entry& chosen : fields.entries()) {
    for (const Fields::Value& wrong : spoiled(chosen.value)) {
      Fields& version = versions.emplace_back();
      for (const Fields::Entry& entry : fields.entries())
        version.set(entry.key, &entry == &chosen ? wrong : entry.value);
    }
  }
  return versions;
}

std::vector<Fields::Value> spoiled(const Fields::Value& value) {
  return std::visit(
      []<class T>(const T& held) -> std::vector<Fields::Value> {
        if constexpr (std::is_arithmetic_v<T>) {
          return {T(-1), T(1e18)};
        } else {
          std::vector<Fields::Value> versions = {T()};
          for (std::size_t k = 0; k < std::min<std::size_t>(held.size(), 3); ++k) {
            const auto with = [&](auto wrong) {
              std::get<T>(versions.emplace_back(held))[k] = std::move(wrong);
            };
            if constexpr (std::is_same_v<T, std::vector<Fields>>) {
              std::ranges::for_each(spoiled(held[k]), with);
            } else if constexpr (std::is_same_v<T, std::vector<double>>) {
              std::ranges::for_each(std::array{-1e300, 0.0, 1e300}, with);
            } else if constexpr (std::is_same_v<T, std::vector<std::int32_t>>) {
              std::ranges::for_each(std::array{-1, 0, 3}, with);
            }
          }
          return versions;
        }
      },
      value);
}

void use(const Model& model, const Table& table) {
  std::vector<double> cells(3 * table.rows());
  summary(model);
  sample(model, {}, {cells.data(), 8, 3, 1});
  apply(model, table, "log_density", {}, {cells.data(), table.rows(), 1, 1});
}

TEST(DensityStorage, ASpoiledFieldIsRefusedOrHarmless) {
  const Table table = small_table();
  for (const auto& [method, options] :
       {std::pair("joint", "margins=tails,b=lognormal discrete=c families=clayton"),
        {"nprv", "margins=kernel grid=8"},
        {"gprv", "margins=student pseudo_inputs=3"},
        {"nnrv", "margins=gumbel"},
        {"student", "margins=normal"}}) {
    const SavedModel file = saved(*fit(table, method, Options::from_text(options)));
    use(*load(file), table);
    std::size_t refused = 0;
    for (const Fields& body : spoiled(file.body)) {
      ModelPtr model;
      try {
        model = load({file.kind, file.version, body});
        use(*model, table);
      } catch (const Error& error) {
        EXPECT_NE(error.status(), Status::internal) << error.what();
        EXPECT_TRUE(model || error.status() == Status::bad_data) << error.what();
        refused += !model;
      }
    }
    EXPECT_GT(refused, 20U) << method;
  }
}

}  // namespace
}  // namespace causant::copula

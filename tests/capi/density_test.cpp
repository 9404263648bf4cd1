#include "handles.hpp"

namespace {

using Density = Owner<causant_density, causant_density_free>;

Density clayton() {
  Options options;
  Density density;
  EXPECT_TRUE(succeeds(causant_options_create, options.out()));
  EXPECT_TRUE(succeeds(causant_options_parse, options, "family=clayton parameters=1"));
  EXPECT_TRUE(succeeds(causant_density_create, "pair", options, density.out()));
  return density;
}

TEST(Density, WritesThroughAnyStrides) {
  const Density density = clayton();
  Values cdf(3, -1);
  ASSERT_TRUE(succeeds(causant_density_apply, density, data_of({{0.5, 0.25}, {0.5, 1}}), "cdf",
                       nullptr, &cdf[2], 1, -2, 1, nullptr));
  EXPECT_EQ(cdf[0], 0.25);
  EXPECT_EQ(cdf[1], -1);
  EXPECT_NEAR(cdf[2], 1 / 3.0, 1e-15);
  Values by_row(200);
  Values by_column(200);
  ASSERT_TRUE(
      succeeds(causant_density_sample, density, 100, nullptr, by_row.data(), 2, 1, nullptr));
  ASSERT_TRUE(
      succeeds(causant_density_sample, density, 100, nullptr, by_column.data(), 1, 100, nullptr));
  for (std::size_t k = 0; k < 200; ++k) EXPECT_EQ(by_row[k], by_column[k / 2 + k % 2 * 100]);
}

TEST(Density, OutlivesTheModelThatItCameFrom) {
  Buffer bytes;
  Owner<causant_model, causant_model_free> model;
  Density loaded;
  Result description;
  ASSERT_TRUE(succeeds(causant_density_to_bytes, clayton(), bytes.out()));
  ASSERT_TRUE(succeeds(causant_model_from_bytes, causant_buffer_data(bytes),
                       causant_buffer_size(bytes), model.out()));
  EXPECT_STREQ(causant_model_kind(model), "density");
  ASSERT_TRUE(succeeds(causant_model_density, model, loaded.out()));
  model.reset();
  double tau = 0;
  ASSERT_TRUE(succeeds(causant_density_describe, loaded, description.out()));
  ASSERT_TRUE(succeeds(causant_result_real, description, "tau", &tau));
  EXPECT_DOUBLE_EQ(tau, 1 / 3.0);
}

TEST(Density, RefusesMisuse) {
  const Density density = clayton();
  const Data data = data_of({{0.5}, {0.5}});
  Density other;
  double value = 0;
  EXPECT_TRUE(is_invalid("density is NULL", causant_density_sample, nullptr, 1, nullptr, &value, 1,
                         1, nullptr));
  EXPECT_TRUE(is_invalid("values is NULL", causant_density_sample, density, 1, nullptr, nullptr, 1,
                         1, nullptr));
  EXPECT_TRUE(
      is_invalid("negative", causant_density_sample, density, -1, nullptr, &value, 1, 1, nullptr));
  EXPECT_TRUE(is_invalid("writes 2", causant_density_apply, density, data, "rosenblatt", nullptr,
                         &value, 1, 1, 1, nullptr));
  EXPECT_TRUE(is_invalid("edge is -1", causant_density_edge, density, -1, other.out()));
  EXPECT_TRUE(is_invalid("fitted to data", causant_density_adapt, density, data, data, nullptr,
                         other.out()));
  EXPECT_EQ(causant_density_column_name(density, 2), nullptr);
  EXPECT_EQ(causant_density_label(density, 0, 0), nullptr);
  EXPECT_EQ(causant_density_column_count(nullptr), 0);
}

}  // namespace

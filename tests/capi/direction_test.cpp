#include "handles.hpp"

namespace {

using Classifier = Owner<causant_classifier, causant_classifier_free>;
using Model = Owner<causant_model, causant_model_free>;

Data drawn_pair() {
  Data pair;
  const Options options = options_of("rows=300 cause=uniform mechanism=process noise=additive");
  EXPECT_TRUE(succeeds(causant_direction_generate, nullptr, options, pair.out()));
  return pair;
}

TEST(CDirection, ArraysAndHandlesAndModelsAgree) {
  const Data pair = drawn_pair();
  const causant_data* const list[] = {pair};
  const Values x = values_in(pair, 0);
  const Values y = values_in(pair, 1);
  double score = 0;
  double probability = 0;
  ASSERT_EQ(causant_arrays_direction(x.data(), y.data(), 300, "ncc", nullptr, &score, &probability,
                                     nullptr, 0),
            CAUSANT_OK);
  EXPECT_GT(score, 0);
  EXPECT_EQ(probability, (1 + score) / 2);

  Classifier classifier;
  Buffer bytes;
  Model model;
  ASSERT_TRUE(succeeds(causant_classifier_pretrained, "ncc", classifier.out()));
  ASSERT_TRUE(succeeds(causant_classifier_to_bytes, classifier, bytes.out()));
  ASSERT_TRUE(succeeds(causant_model_from_bytes, causant_buffer_data(bytes),
                       causant_buffer_size(bytes), model.out()));
  EXPECT_STREQ(causant_model_kind(model), "classifier");
  ASSERT_TRUE(succeeds(causant_model_classifier, model, classifier.out()));
  model.reset();
  bytes.reset();
  Result result;
  ASSERT_TRUE(succeeds(causant_classifier_apply, classifier, list, 1, nullptr, result.out()));
  const double* scores = nullptr;
  ASSERT_TRUE(succeeds(causant_result_reals, result, "score", &scores, nullptr));
  EXPECT_EQ(scores[0], score);
}

TEST(CDirection, TheArrayFormSaysWhyItIsUndecided) {
  const Values x{1, 2, 4};
  double score = 1;
  char message[80];
  EXPECT_EQ(causant_arrays_direction(x.data(), x.data(), 3, nullptr, nullptr, &score, nullptr,
                                     message, 80),
            CAUSANT_OK);
  EXPECT_EQ(score, 0);
  EXPECT_STREQ(message, "undecided: too few rows");
}

TEST(CDirection, RefusesMisuseByName) {
  const Data pair = drawn_pair();
  const causant_data* const list[] = {pair, nullptr};
  const int32_t labels[] = {4};
  const auto null = nullptr;
  Result result;
  Classifier classifier;
  Model model;
  EXPECT_TRUE(
      is_invalid("y is NULL", causant_direction_pair, pair, null, null, null, result.out()));
  EXPECT_TRUE(
      is_invalid("pairs[1] is NULL", causant_direction_pairs, list, 2, null, null, result.out()));
  EXPECT_TRUE(is_invalid("negative", causant_direction_pairs, list, -1, null, null, result.out()));
  EXPECT_TRUE(is_invalid("data is NULL", causant_direction_table, null, null, null, result.out()));
  EXPECT_TRUE(
      gives(CAUSANT_BAD_DATA, "2 columns", causant_direction_time, pair, null, null, result.out()));
  EXPECT_TRUE(is_invalid("labels[0] is 4", causant_classifier_train, list, labels, 1, null, null,
                         classifier.out()));
  EXPECT_TRUE(is_invalid("labels is NULL", causant_classifier_train, list, null, 1, null, null,
                         classifier.out()));
  EXPECT_TRUE(
      is_invalid("known: evidence", causant_classifier_pretrained, "anm", classifier.out()));
  EXPECT_TRUE(is_invalid("classifier is NULL", causant_classifier_describe, null, result.out()));
  EXPECT_TRUE(is_invalid("model is NULL", causant_model_classifier, null, classifier.out()));
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "not a Causant model", causant_model_from_bytes, null, 0,
                    model.out()));
  EXPECT_STREQ(causant_model_kind(nullptr), "");
}

TEST(CDirection, TrainingStopsWhenTheCallbackSays) {
  const Options options = options_of("");
  const causant_progress stop = [](void*, const char*, double) -> int32_t { return 1; };
  ASSERT_TRUE(succeeds(causant_options_set_progress, options, stop, nullptr, nullptr));
  Classifier classifier;
  EXPECT_TRUE(gives(CAUSANT_CANCELLED, "cancelled", causant_classifier_train, nullptr, nullptr, 0,
                    nullptr, options, classifier.out()));
}

}  // namespace

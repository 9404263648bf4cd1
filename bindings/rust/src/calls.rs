//! The calls on tables.

use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Graph, Outcome, Result};

/// The main job: checks a table, ranks its `dependences` and learns its causal `graph`. Show the
/// warnings above everything else: they say when the p-values mislead.
pub fn analyze(data: &Data, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_data_analyze(data, Given(options)))
}

/// Measures the dependence of `x` and `y`: key `value`.
pub fn measure(
    x: &Data,
    y: &Data,
    given: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_dependence_measure(x, y, given, or_default(method), Given(options)))
}

/// Tests whether `x` and `y` are independent: keys `statistic` and `p_value`.
pub fn test(
    x: &Data,
    y: &Data,
    given: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_dependence_test(x, y, given, or_default(method), Given(options)))
}

/// As [`measure`], with a bootstrap interval from `lower` to `upper`.
pub fn interval(
    x: &Data,
    y: &Data,
    given: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_dependence_interval(x, y, given, or_default(method), Given(options)))
}

/// Tests all pairs of columns, or each column against the option `target`.
pub fn screen(data: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_dependence_screen(data, or_default(method), Given(options)))
}

/// Chooses the columns that the option `target` depends on: key `selected`.
pub fn select(data: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_dependence_select(data, or_default(method), Given(options)))
}

/// Tests whether all the variables are independent, or if there is one, all its columns.
pub fn joint(variables: &[&Data], method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_dependence_joint(variables, variables.len(), or_default(method), Given(options)))
}

/// Tests whether two or more samples have one distribution.
pub fn two_sample(samples: &[&Data], method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_samples_test(samples, samples.len(), or_default(method), Given(options)))
}

/// Says where the first of two samples is denser: key `witness`, for each row of `at` or else of
/// the samples.
pub fn witness(
    samples: &[&Data],
    at: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_samples_witness(samples, samples.len(), at, or_default(method), Given(options)))
}

/// Says which of two columns causes the other: `score` is positive when `x` causes `y`.
pub fn direction(x: &Data, y: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_direction_pair(x, y, or_default(method), Given(options)))
}

/// As [`direction`], for many tables of two columns.
pub fn direction_pairs(pairs: &[&Data], method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_direction_pairs(pairs, pairs.len(), or_default(method), Given(options)))
}

/// As [`direction`], for all pairs of columns, or each column against the option `target`.
pub fn direction_table(data: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_direction_table(data, or_default(method), Given(options)))
}

/// Says whether one column runs forward or backward in time: key `decision`.
pub fn direction_time(series: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_direction_time(series, or_default(method), Given(options)))
}

/// Draws a synthetic pair, the columns `x` and `y`.
pub fn generate_pair(recipe: &str, options: impl AsOptions) -> Result<Data> {
    make!(causant_direction_generate(or_default(recipe), Given(options)))
}

/// Learns a causal graph whose nodes are the columns.
pub fn discover(data: &Data, method: &str, options: impl AsOptions) -> Result<Graph> {
    make!(causant_graph_discover(data, or_default(method), Given(options)))
}

/// Runs a search on resamples: the table `edges` says how often each was found.
pub fn bootstrap(data: &Data, method: &str, options: impl AsOptions) -> Result<Outcome> {
    make!(causant_graph_bootstrap(data, or_default(method), Given(options)))
}

/// Estimates the average `effect` of the column `x` on the column `y`, adjusting for those that
/// the option `graph` chooses or `given` names.
pub fn effect(
    data: &Data,
    x: &str,
    y: &str,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_effect_estimate(data, x, y, or_default(method), Given(options)))
}

/// Tests whether the past of `cause` bears on `effect`. `index` holds the columns that the options
/// `time` and `group` name.
pub fn granger(
    cause: &Data,
    effect: &Data,
    given: Option<&Data>,
    index: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_series_granger(cause, effect, given, index, or_default(method), Given(options)))
}

/// Tests whether two series are independent at every lag up to the option `lags`.
pub fn series_test(
    x: &Data,
    y: &Data,
    index: Option<&Data>,
    method: &str,
    options: impl AsOptions,
) -> Result<Outcome> {
    make!(causant_series_test(x, y, index, or_default(method), Given(options)))
}

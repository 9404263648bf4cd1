use crate::argument::or_default;
use crate::handle::into_text;
use crate::options::Given;
use crate::{AsOptions, Data, Graph, Result};

handle! {
    /// A structural equation model: a mechanism for each node of a DAG.
    ///
    /// ```
    /// let model = causant::Sem::parse("dose = normal(0, 1); effect = 2 * dose + 1")?;
    /// let treated = model.intervene("dose = 3")?.sample(2, "")?;
    /// assert_eq!(treated.values(treated.find("effect")?)?, [7.0, 7.0]);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Sem(causant_sem, causant_sem_free): Send, Sync
}

impl Sem {
    /// Builds one from equations.
    pub fn parse(equations: &str) -> Result<Self> {
        make!(causant_sem_parse(equations))
    }

    /// Builds one from coefficients, or at random.
    pub fn create(method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_sem_create(or_default(method), Given(options)))
    }

    /// Fits one to the DAG of the option `graph`.
    pub fn fit(data: &Data, method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_sem_fit(data, or_default(method), Given(options)))
    }

    /// The model with these equations in place of their nodes' own.
    pub fn intervene(&self, equations: &str) -> Result<Self> {
        make!(causant_sem_intervene(self, equations))
    }

    /// Draws a table with a column for each node.
    pub fn sample(&self, rows: usize, options: impl AsOptions) -> Result<Data> {
        make!(causant_sem_sample(self, rows, Given(options)))
    }

    /// What each row would have been under the intervention of the option `do`.
    pub fn counterfactual(&self, data: &Data, options: impl AsOptions) -> Result<Data> {
        make!(causant_sem_counterfactual(self, data, Given(options)))
    }

    /// Its DAG.
    pub fn graph(&self) -> Result<Graph> {
        make!(causant_sem_graph(self))
    }

    /// An equation for each node, a line each.
    pub fn summary(&self) -> Result<String> {
        into_text(make!(causant_sem_summary(self)))
    }

    saveable!(causant_sem_describe, causant_sem_save, causant_sem_to_bytes, causant_model_sem);
}

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use crate::argument::or_default;
use crate::call::text;
use crate::handle::into_text;
use crate::options::Given;
use crate::{AsOptions, Data, Outcome, Result};

/// Two nodes and the mark between them. It displays as `a --> b`.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Edge {
    /// The first node's name.
    pub from: String,
    /// `-->` or `---`; with hidden causes also `<->`, `o->`, `o-o` or `--o`.
    pub mark: String,
    /// The second node's name.
    pub to: String,
}

impl Edge {
    /// The edge `from mark to`.
    pub fn new(from: impl Into<String>, mark: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), mark: mark.into(), to: to.into() }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} {}", self.from, self.mark, self.to)
    }
}

handle! {
    /// Named nodes and marked edges, with the evidence for them.
    ///
    /// ```
    /// # use causant::{Edge, Graph};
    /// let chain = Graph::create(&[Edge::new("a", "-->", "b"), Edge::new("b", "-->", "c")], &[], "")?;
    /// assert!(chain.separated(&["a"], &["c"], &["b"])?);
    /// assert_eq!(chain.convert("cpdag", "")?.edges()?[0].to_string(), "a --- b");
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Graph(causant_graph, causant_graph_free): Send, Sync
}

impl Graph {
    /// Makes a graph of `nodes`, and then any others that the edges name. The default `kind` is
    /// the narrowest that the marks allow.
    pub fn create(edges: &[Edge], nodes: &[&str], kind: &str) -> Result<Self> {
        let mut nodes = nodes.to_vec();
        let mut positions: HashMap<&str, i64> = nodes.iter().copied().zip(0..).collect();
        let mut position = |node| {
            *positions.entry(node).or_insert_with(|| {
                nodes.push(node);
                nodes.len() as i64 - 1
            })
        };
        let (from, to): (Vec<i64>, Vec<i64>) =
            edges.iter().map(|edge| (position(&edge.from), position(&edge.to))).unzip();
        let marks: Vec<&str> = edges.iter().map(|edge| edge.mark.as_str()).collect();
        make!(causant_graph_create(
            &nodes[..],
            nodes.len(),
            from.as_ptr(),
            &marks[..],
            to.as_ptr(),
            edges.len(),
            or_default(kind)
        ))
    }

    /// Reads a file in any format but "dot".
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        make!(causant_graph_read(path.as_ref()))
    }

    /// The same from the file's text.
    pub fn parse(text: &str) -> Result<Self> {
        make!(causant_graph_parse(text.as_ptr().cast(), text.len()))
    }

    /// The nodes' names.
    pub fn nodes(&self) -> Vec<String> {
        texts!(causant_graph_node_name(self), peek!(causant_graph_node_count(self)))
    }

    /// The edges, sorted by the names of their nodes.
    pub fn edges(&self) -> Result<Vec<Edge>> {
        let nodes = self.nodes();
        (0..peek!(causant_graph_edge_count(self)))
            .map(|edge| {
                let (mut from, mut mark) = (0, std::ptr::null());
                let to: i64 = value!(causant_graph_edge(self, edge, &raw mut from, &raw mut mark))?;
                // SAFETY: the mark is static text.
                Ok(Edge::new(&nodes[from as usize], unsafe { text(mark) }, &nodes[to as usize]))
            })
            .collect()
    }

    /// Its `kind`, `nodes` and `edges`, with its search's evidence and warnings.
    pub fn describe(&self) -> Result<Outcome> {
        make!(causant_graph_describe(self))
    }

    /// It as "dot", "json", "graphml", "matrix", "edges" or "tetrad".
    pub fn to_text(&self, format: &str) -> Result<String> {
        into_text(make!(causant_graph_to_text(self, format)))
    }

    /// Writes that text to a file. By default, the path's extension decides the format.
    pub fn write(&self, path: impl AsRef<Path>, format: &str) -> Result<()> {
        call!(causant_graph_write(self, path.as_ref(), or_default(format)))
    }

    /// Its class ("cpdag", "pag"), a member of that ("dag", "mag") or its skeleton ("undirected").
    pub fn convert(&self, kind: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_graph_convert(self, kind, Given(options)))
    }

    /// Whether it implies that `x` is independent of `y`, given `given`.
    pub fn separated(&self, x: &[&str], y: &[&str], given: &[&str]) -> Result<bool> {
        value!(causant_graph_separated(self, x, x.len(), y, y.len(), given, given.len()))
            .map(|separated: i32| separated != 0)
    }

    /// Compares it with a graph of the same nodes: keys `shd`, `precision`, `recall` and more.
    pub fn compare(&self, truth: &Self) -> Result<Outcome> {
        make!(causant_graph_compare(self, truth))
    }

    /// Tests the independences that it implies.
    pub fn check(&self, data: &Data, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_graph_check(self, data, Given(options)))
    }

    /// The sets to adjust for in estimating the effect of `x` on `y`.
    pub fn adjustment(&self, x: &str, y: &str, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_graph_adjustment(self, x, y, Given(options)))
    }
}

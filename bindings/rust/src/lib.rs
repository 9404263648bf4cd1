#![doc = include_str!("../README.md")]

#[macro_use]
mod call;
#[macro_use]
mod handle;
#[macro_use]
mod model;

mod argument;
#[cfg(feature = "ndarray")]
mod arrays;
mod callback;
mod calls;
mod classifier;
mod data;
mod density;
mod error;
mod graph;
mod kernel;
mod knowledge;
mod library;
mod matrix;
mod monitor;
mod options;
mod outcome;
mod predictor;
mod reader;
mod sem;
mod sketch;
mod transform;
mod value;
mod view;

use causant_sys as sys;

pub use calls::*;
pub use classifier::{Classifier, Relation};
pub use data::{Data, Kind, Number};
pub use density::Density;
pub use error::{Error, Result, Status};
pub use graph::{Edge, Graph};
pub use kernel::Kernel;
pub use knowledge::Knowledge;
pub use library::{build_info, methods, version};
pub use matrix::Matrix;
pub use model::{Evaluated, Model};
pub use monitor::{Change, Monitor};
pub use options::{AsOptions, Cancel, Options};
pub use outcome::{Outcome, Type};
pub use predictor::Predictor;
pub use reader::Reader;
pub use sem::Sem;
pub use sketch::Sketch;
pub use transform::Transform;
pub use value::Value;
pub use view::{View, ViewMut};

mod sealed {
    pub trait Sealed {}
}

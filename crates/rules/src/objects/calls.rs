//! The handlers and methods that are running, for `call-next-handler` and its like.

use std::sync::Arc;

use super::class::Handler;
use crate::program::Function;
use crate::{Text, Value};

#[derive(Clone)]
pub(crate) struct HandlerCall {
    /// All that apply to the message.
    pub(crate) handlers: Arc<[Arc<Handler>]>,
    pub(crate) at: usize,
    /// The receiver comes first.
    pub(crate) arguments: Vec<Value>,
}

#[derive(Clone)]
pub(crate) struct MethodCall {
    pub(crate) function: Arc<Function>,
    /// The method's place in the order of precedence.
    pub(crate) at: usize,
    pub(crate) arguments: Vec<Value>,
}

/// Slots' names, each with the values to put there.
pub(crate) type Overrides = Vec<(Text, Vec<Value>)>;

/// The innermost come last.
#[derive(Default)]
pub(crate) struct Calls {
    pub(crate) handlers: Vec<HandlerCall>,
    pub(crate) methods: Vec<MethodCall>,
    /// What `modify-instance` and its like have asked of their messages.
    pub(crate) overrides: Vec<Overrides>,
}

//! Compiled expressions: every name is resolved to an index.

use crate::error::Site;
use crate::{Text, Value};

/// A built-in function: its group, and its place in that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BuiltinId(pub(crate) u16, pub(crate) u16);

/// A field of the fact that matched an earlier condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FieldRef {
    pub(crate) level: usize,
    pub(crate) index: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Constant(Value),
    Local(usize, Site),
    Global(usize),
    /// A field of the fact that is being matched.
    Own(usize),
    Field(FieldRef),
    /// The address of the fact that matched the condition at this level.
    Address(usize),
    Builtin(BuiltinId, Vec<Expr>, Site),
    Function(usize, Vec<Expr>, Site),
    /// `expand$`: in a call, each field becomes an argument.
    Expand(Box<Expr>),
    Same(Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Sequence(Vec<Expr>),
    If(Box<[Expr; 3]>),
    /// The fields of all the values, as one multifield.
    Splice(Vec<Expr>),
    Bind(usize, Option<Box<Expr>>),
    BindGlobal(usize, Option<Box<Expr>>),
    Return(Box<Expr>),
    Break,
    Statement(Box<Statement>, Site),
}

/// The forms that can fail by themselves, and so carry a place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    While {
        condition: Expr,
        body: Expr,
    },
    Count {
        local: usize,
        from: Expr,
        to: Expr,
        body: Expr,
    },
    /// The local after `local` holds the index.
    Each {
        local: usize,
        fields: Expr,
        body: Expr,
    },
    Switch {
        value: Expr,
        cases: Vec<(Expr, Expr)>,
        default: Expr,
    },
    Print {
        channel: Expr,
        items: Vec<Expr>,
    },
    /// `values` has an item for each slot, or for each field of an ordered fact.
    Assert {
        template: usize,
        values: Vec<Option<Expr>>,
    },
    Modify {
        fact: Expr,
        changes: Vec<(Text, Expr)>,
        copy: bool,
    },
    Query(Query),
    Instance(InstanceAction),
    /// `object-pattern-match-delay`.
    DelayMatching(Expr),
}

/// `make-instance` and its like.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InstanceAction {
    pub(crate) verb: Verb,
    /// The name of the instance that is made, if one is given.
    pub(crate) name: Option<Expr>,
    /// The class to make it of, or the instance to work on.
    pub(crate) subject: Expr,
    /// The names of slots, each with its values.
    pub(crate) overrides: Vec<(Expr, Vec<Expr>)>,
    /// Whether rules see the instance only when all is done.
    pub(crate) delays: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    Make,
    /// Makes an instance without messages, for `restore-instances`.
    Restore,
    Initialize,
    /// With the name of the message that does it.
    Modify(&'static str),
    Duplicate(&'static str),
}

/// A search for tuples of facts or instances, such as `do-for-all-facts`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Query {
    pub(crate) kind: QueryKind,
    pub(crate) of_instances: bool,
    /// For each member of the tuple, its local and its templates or classes.
    pub(crate) members: Vec<(usize, Vec<Extent>)>,
    pub(crate) test: Expr,
    pub(crate) action: Expr,
}

/// A template or a class that a query goes through.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Extent {
    Known(usize),
    /// Its name is computed.
    Named(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum QueryKind {
    Any,
    FindFirst,
    FindAll,
    DoFirst,
    DoAll,
    DoAllDelayed,
}

/// An expression with the number of local variables that it needs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) expr: Expr,
    pub(crate) locals: usize,
}

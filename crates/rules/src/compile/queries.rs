//! Fact-set and instance-set queries.

use counterplay_sexpr::Node;

use super::{Compiler, variable};
use crate::Result;
use crate::expr::{Extent, Query, QueryKind};
use crate::modules::Namespace;

/// The kind of a query, and whether it goes through instances.
fn kind_of(name: &str, has_actions: bool) -> Option<(QueryKind, bool)> {
    let kind = match (name, has_actions) {
        ("any-factp" | "any-instancep", false) => QueryKind::Any,
        ("find-fact" | "find-instance", false) => QueryKind::FindFirst,
        ("find-all-facts" | "find-all-instances", false) => QueryKind::FindAll,
        ("do-for-fact" | "do-for-instance", _) => QueryKind::DoFirst,
        ("do-for-all-facts" | "do-for-all-instances", _) => QueryKind::DoAll,
        ("delayed-do-for-all-facts" | "delayed-do-for-all-instances", _) => QueryKind::DoAllDelayed,
        _ => return None,
    };
    Some((kind, name.contains("instance")))
}

impl Compiler<'_> {
    /// Nothing if the call is no query.
    pub(super) fn query(&mut self, name: &str, items: &[Node]) -> Result<Option<Query>> {
        let [members, test, actions @ ..] = items else { return Ok(None) };
        let Some((kind, of_instances)) = kind_of(name, !actions.is_empty()) else {
            return Ok(None);
        };
        let mut named = Vec::new();
        for member in
            members.list().filter(|list| !list.is_empty()).unwrap_or(std::slice::from_ref(members))
        {
            let Some([name, extents @ ..]) = member.list().filter(|parts| parts.len() > 1) else {
                let kind = if of_instances { "CLASS" } else { "TEMPLATE" };
                bail!(self, member, "expected `(?VARIABLE {kind}...)`")
            };
            let extents = extents.iter().map(|extent| self.extent(extent, of_instances));
            let extents = extents.collect::<Result<Vec<_>>>()?;
            named.push((self.variable_name(name)?, extents));
        }
        let first = self.scope.locals.len();
        let members: Vec<_> = named
            .into_iter()
            .map(|(name, extents)| (self.scope.add_local(name), extents))
            .collect();
        let (test, action) = (self.expr(test)?, self.loop_body(actions)?);
        self.scope.hide(first..first + members.len());
        Ok(Some(Query { kind, of_instances, members, test, action }))
    }

    fn extent(&mut self, node: &Node, of_instances: bool) -> Result<Extent> {
        if node.list().is_some() || node.atom().and_then(variable).is_some() {
            self.engine.program.queries_any |= !of_instances;
            return self.expr(node).map(Extent::Named);
        } else if of_instances {
            return self.class(node).map(Extent::Known);
        }
        let name = self.name(node, "a template")?;
        let found = self.engine.program.modules.find(Namespace::Template, name);
        let template = found.ok_or_else(|| self.unknown_template(node, name))?;
        self.engine.program.queried.insert(template);
        Ok(Extent::Known(template))
    }
}

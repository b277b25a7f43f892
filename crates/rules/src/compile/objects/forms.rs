//! `make-instance` and its like, and `definstances`.

use counterplay_sexpr::Node;

use crate::Result;
use crate::compile::{Compiler, after_comment, after_optional, variable};
use crate::expr::{Body, Expr, InstanceAction, Statement, Verb};

fn is_word(node: &Node, word: &str) -> bool {
    node.atom() == Some(word)
}

impl Compiler<'_> {
    /// Nothing if the call is no form of the object system, or is not written as one.
    pub(in crate::compile) fn object_form(
        &mut self,
        node: &Node,
        name: &str,
        items: &[Node],
    ) -> Result<Option<Statement>> {
        let bare = name.strip_prefix("active-");
        let verb = match bare.unwrap_or(name) {
            "object-pattern-match-delay" => {
                return Ok(Some(Statement::DelayMatching(self.sequence(items)?)));
            }
            "make-instance" => Verb::Make,
            "initialize-instance" => Verb::Initialize,
            "modify-instance" => Verb::Modify("direct-modify"),
            "message-modify-instance" => Verb::Modify("message-modify"),
            "duplicate-instance" => Verb::Duplicate("direct-duplicate"),
            "message-duplicate-instance" => Verb::Duplicate("message-duplicate"),
            _ => return Ok(None),
        };
        if items.is_empty() {
            return Ok(None);
        }
        Ok(Some(Statement::Instance(self.instance_action(node, verb, items, bare.is_none())?)))
    }

    fn instance_action(
        &mut self,
        node: &Node,
        verb: Verb,
        items: &[Node],
        delays: bool,
    ) -> Result<InstanceAction> {
        let makes = matches!(verb, Verb::Make | Verb::Restore);
        let (name, subject, slots) = match (verb, items) {
            (_, [name, of, class, slots @ ..]) if makes && is_word(of, "of") => {
                (Some(name), class, slots)
            }
            (_, [of, class, slots @ ..]) if makes && is_word(of, "of") => (None, class, slots),
            (Verb::Duplicate(_), [source, to, name, slots @ ..]) if is_word(to, "to") => {
                (Some(name), source, slots)
            }
            (_, [target, slots @ ..]) if !makes => (None, target, slots),
            _ => bail!(self, node, "expected `[NAME] of CLASS (SLOT VALUE...)...`"),
        };
        if makes && subject.atom().is_some_and(|word| variable(word).is_none()) {
            self.class(subject)?;
        }
        let name = name.map(|name| self.expr(name)).transpose()?;
        let (subject, mut overrides) = (self.expr(subject)?, Vec::new());
        for slot in slots {
            let Some([title, values @ ..]) = slot.list() else {
                bail!(self, slot, "expected a slot, such as `(name value)`")
            };
            overrides.push((self.expr(title)?, self.exprs(values)?));
        }
        Ok(InstanceAction { verb, name, subject, overrides, delays })
    }

    /// An instance as `definstances` and files of instances write it.
    fn listed_instance(&mut self, node: &Node, verb: Verb, delays: bool) -> Result<Expr> {
        let action = self.instance_action(node, verb, node.list().unwrap_or_default(), delays)?;
        Ok(Expr::Statement(Statement::Instance(action).into(), self.site(node.span)))
    }

    /// Makes an instance that is data, and so may hold only constants.
    pub(crate) fn literal_instance(&mut self, node: &Node, verb: Verb) -> Result<Body> {
        let items = node.list().unwrap_or_default();
        let class = items.iter().position(|item| is_word(item, "of")).map_or(0, |of| of + 2);
        let (title, slots) = items.split_at(class.min(items.len()));
        self.check_literal(title.iter().chain(slots.iter().filter_map(Node::list).flatten()))?;
        let expr = self.listed_instance(node, verb, true)?;
        self.finish(expr)
    }

    pub(in crate::compile) fn definstances(&mut self, name: &str, items: &[Node]) -> Result<()> {
        let rest = after_optional("active", items);
        let (delays, instances) = (rest.len() == items.len(), after_comment(rest).1);
        let actions = instances.iter().map(|node| self.listed_instance(node, Verb::Make, delays));
        let expr = Expr::Sequence(actions.collect::<Result<_>>()?);
        self.initial(name, expr)?.join(&mut self.engine.program.definstances);
        Ok(())
    }
}

//! `defmessage-handler`, and `?self:slot` in it.

use counterplay_sexpr::Node;

use crate::compile::{Compiler, after_comment};
use crate::objects::{Handler, HandlerCode, Role};
use crate::{Result, Text};

impl Compiler<'_> {
    pub(in crate::compile) fn defmessage_handler(
        &mut self,
        node: &Node,
        name: &str,
        items: &[Node],
    ) -> Result<String> {
        let class = self.engine.program.class(name).map_err(|fault| self.error(node, fault))?;
        let Some((title, items)) = items.split_first() else {
            bail!(self, node, "the name of a message must follow that of the class")
        };
        let message = Text::new(self.name(title, "the name of a message")?);
        let (role, items) = match items.first().and_then(Node::atom).map(Role::named) {
            None => (Role::Primary, items),
            Some(Some(role)) => (role, &items[1..]),
            Some(None) => bail!(self, &items[0], "expected around, before, primary or after"),
        };
        let items = after_comment(items).1;
        let Some(parameters) = items.first().and_then(Node::list) else {
            bail!(self, title, "a list of parameters must follow the message's name")
        };
        let handlers = &self.engine.program.classes.all[class].handlers;
        let old = handlers.iter().find(|old| old.message == message && old.role == role);
        let verb = match old.map(|old| &old.code) {
            Some(HandlerCode::System) => bail!(self, title, "`{message}` of USER is predefined"),
            Some(_) => "redefined",
            None => "defined",
        };
        self.engine.spend(handlers.len())?;
        self.scope.class = Some(class);
        self.scope.add_local("self");
        let arity = self.parameters(&Vec::from_iter(parameters))?;
        let expr = self.sequence(&items[1..])?;
        let code = HandlerCode::Defined(self.finish(expr)?, self.site(node.span));
        let told =
            format!("defmessage-handler: {name}\n   Handler {message} {} {verb}.", role.name());
        self.engine.program.classes.add_handler(Handler { class, message, role, arity, code });
        Ok(told)
    }

    /// The slot that a variable such as `?self:age` stands for in a handler, if it is one.
    pub(in crate::compile) fn own_slot<'n>(
        &self,
        node: &Node,
        variable: &'n str,
    ) -> Result<Option<&'n str>> {
        let (Some(id), Some(name)) = (self.scope.class, variable.strip_prefix("self:")) else {
            return Ok(None);
        };
        let classes = &self.engine.program.classes.all;
        let at = classes[id].position(name).map_err(|fault| self.error(node, fault))?;
        let slot = &classes[id].slots[at];
        if slot.owner != id && !slot.facets.public {
            let owner = &classes[slot.owner].name;
            bail!(
                self,
                node,
                "slot `{name}` is private to `{owner}`; give it `(visibility public)`"
            );
        }
        Ok(Some(name))
    }
}

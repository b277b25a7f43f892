//! Views: the hidden templates through which object patterns see instances.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::expr::Expr;
use crate::rete::{FieldTest, Pattern};
use crate::template::{Slot, Template};
use crate::value::spaced;
use crate::{Fact, Text, Value};

pub(crate) struct View {
    /// Its slots are the instance's address, class and name, and then those that are matched.
    pub(crate) template: Arc<Template>,
    /// In rising order.
    pub(crate) classes: Vec<usize>,
    pattern: Pattern,
    /// The views that a change reaches take their turns by this, the least first.
    pub(crate) turn: Vec<isize>,
}

impl View {
    pub(crate) const ADDRESS: usize = 0;
    pub(crate) const CLASS: usize = 1;
    pub(crate) const NAME: usize = 2;
    pub(crate) const SLOTS: usize = 3;

    pub(crate) fn template(id: usize, matched: Vec<Slot>) -> Template {
        let fixed = ["(address)", "is-a", "name"].map(|name| Slot::plain(Text::new(name), false));
        let slots = fixed.into_iter().chain(matched).collect();
        Template { id, name: Text::new("object"), ordered: false, slots, text: String::new() }
    }

    pub(crate) fn matched(&self) -> &[Slot] {
        &self.template.slots[View::SLOTS..]
    }

    /// A hidden fact as its instance: `[rex] of DOG (age 3)`.
    pub(crate) fn describe(fact: &Fact) -> String {
        let slots = fact.slot_names().zip(fact.values()).skip(View::SLOTS);
        let slot = |(name, value): (&str, &Value)| {
            format!(" ({name}{})", spaced(value.fields(), Value::to_string))
        };
        let slots: String = slots.map(slot).collect();
        format!("{} of {}{slots}", fact.values[View::NAME], fact.values[View::CLASS])
    }
}

/// Its number, and the tests on it with the nodes that they lead to.
type Branch = (isize, Vec<(FieldTest, isize)>);

#[derive(Default)]
pub(crate) struct Views {
    pub(crate) all: Vec<View>,
    /// How many of them have their hidden facts.
    pub(crate) filled: usize,
    /// The filled views of each class, by turn.
    pub(crate) by_class: Vec<Vec<usize>>,
    /// A tree of the patterns' tests: the branch for each node and slot.
    branches: FxHashMap<(isize, Text), Branch>,
    nodes: isize,
    /// The views that end at each node.
    endings: FxHashMap<isize, Vec<usize>>,
}

impl Views {
    pub(crate) fn of(&self, class: usize) -> &[usize] {
        self.by_class.get(class).map_or(&[], Vec::as_slice)
    }

    /// Gives the template of the view for a pattern, which is `template` if there was none.
    ///
    /// The turns copy the order in which CLIPS activates rules on one change, since programs lean
    /// on it: depth first through the tests as they are written, with the slots that were first
    /// tested last coming first, and the tests of one slot in their own order.
    pub(crate) fn add(
        &mut self,
        template: Arc<Template>,
        classes: Vec<usize>,
        pattern: &Pattern,
    ) -> Arc<Template> {
        let mut cut = pattern.sequences.iter().flat_map(|cut| cut.fields.iter().map(|_| cut.slot));
        let mut steps: Vec<(Text, FieldTest)> = Vec::new();
        for test in &pattern.field_tests {
            let slot = test.field.as_ref().and_then(|_| cut.next()?).unwrap_or(test.index);
            // One node looks all constants up.
            let constant = test.constant.as_ref().map(|_| Value::Void);
            let mut test = FieldTest { constant, index: 0, ..test.clone() };
            test.tests.iter_mut().for_each(|body| forget_indices(&mut body.expr));
            steps.push((template.slots[slot].name.clone(), test));
        }
        if steps.is_empty() {
            steps.push((Text::new("is-a"), FieldTest::default()));
        }
        let (mut node, mut turn) = (0, Vec::new());
        for (slot, test) in steps {
            self.nodes += 1;
            let (branch, tests) =
                self.branches.entry((node, slot)).or_insert((self.nodes, Vec::new()));
            node =
                tests.iter().find(|(known, _)| *known == test).map_or(self.nodes, |known| known.1);
            tests.extend((node == self.nodes).then_some((test, node)));
            turn.extend([-*branch, node]);
        }
        let pattern = Pattern { template: 0, ..pattern.clone() };
        let names = |template: &Template| -> Vec<Text> {
            template.slots.iter().map(|slot| slot.name.clone()).collect()
        };
        let ending = self.endings.entry(node).or_default();
        let twin = ending.iter().map(|&view| &self.all[view]).find(|view| {
            view.classes == classes
                && view.pattern == pattern
                && names(&view.template) == names(&template)
        });
        if let Some(twin) = twin {
            return twin.template.clone();
        }
        turn.extend([isize::MIN, -(self.all.len() as isize)]);
        ending.push(self.all.len());
        self.all.push(View { template: template.clone(), classes, pattern, turn });
        template
    }

    /// Takes a class out of every view, as when it is defined anew.
    pub(crate) fn forget(&mut self, class: usize) {
        self.all.iter_mut().for_each(|view| view.classes.retain(|&other| other != class));
        self.by_class.get_mut(class).into_iter().for_each(Vec::clear);
    }
}

/// Makes a test equal to the same one in a view that has its slot at another index.
fn forget_indices(test: &mut Expr) {
    match test {
        Expr::Own(index) => *index = 0,
        Expr::Not(inner) => forget_indices(inner),
        Expr::Same(pair) => pair.iter_mut().for_each(forget_indices),
        Expr::And(parts)
        | Expr::Or(parts)
        | Expr::Builtin(_, parts, _)
        | Expr::Function(_, parts, _) => {
            parts.iter_mut().for_each(forget_indices);
        }
        _ => {}
    }
}

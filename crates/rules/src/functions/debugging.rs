//! Traces, breakpoints, and what a rule has matched.

use std::sync::Arc;

use super::builtin::{Builtin, MANY, builtin, count, fact_id, show, word};
use crate::error::{Flow, fail, forgivable};
use crate::program::{Disjunct, Rule};
use crate::rete::{Kind, NONE};
use crate::{Engine, Value, Watch};

const WATCHED: [(&str, Watch); 14] = [
    ("facts", Watch::Facts),
    ("instances", Watch::Instances),
    ("slots", Watch::Slots),
    ("rules", Watch::Rules),
    ("activations", Watch::Activations),
    ("messages", Watch::Messages),
    ("message-handlers", Watch::MessageHandlers),
    ("generic-functions", Watch::GenericFunctions),
    ("methods", Watch::Methods),
    ("deffunctions", Watch::Deffunctions),
    ("compilations", Watch::Compilations),
    ("statistics", Watch::Statistics),
    ("globals", Watch::Globals),
    ("focus", Watch::Focus),
];

pub(super) static ALL: &[Builtin] = &[
    builtin("watch", 1..=MANY, |engine, a| watch(engine, a, true)),
    builtin("unwatch", 1..=MANY, |engine, a| watch(engine, a, false)),
    builtin("get-watch-item", 1..=1, |engine, a| Ok(engine.watches(item(&a[0])?).into())),
    builtin("list-watch-items", 0..=0, |engine, _| {
        let line = |(name, item)| {
            format!("{name} = {}\n", if engine.watches(item) { "on" } else { "off" })
        };
        let lines = WATCHED.map(line).concat();
        show(engine, &lines)
    }),
    builtin("set-break", 1..=1, |engine, a| {
        let rule = rule(engine, &a[0])?.id;
        engine.agenda.breakpoints.retain(|&other| other != rule);
        engine.agenda.breakpoints.push(rule);
        Ok(Value::Void)
    }),
    builtin("remove-break", 0..=1, |engine, a| {
        let rule = a.first().map(|name| rule(engine, name)).transpose()?;
        engine
            .agenda
            .breakpoints
            .retain(|&other| rule.as_ref().is_some_and(|rule| rule.id != other));
        Ok(Value::Void)
    }),
    builtin("show-breaks", 0..=0, |engine, _| {
        let rules =
            engine.program.live_rules().filter(|rule| engine.agenda.breakpoints.contains(&rule.id));
        let lines: String = rules.map(|rule| format!("{}\n", rule.name)).collect();
        show(engine, &lines)
    }),
    builtin("matches", 1..=2, matches),
    builtin("dependencies", 1..=1, |engine, a| {
        let supports =
            engine.memory.facts.get(&fact_id(&a[0])?).map_or(&[][..], |own| &own.supports);
        let lines = supports.iter().map(|&token| engine.describe_entries(&engine.basis(token)));
        let lines = or_none(lines.collect::<Vec<_>>().join("\n"));
        show(engine, &lines)
    }),
    builtin("dependents", 1..=1, |engine, a| {
        let id = fact_id(&a[0])?;
        let is_it = |entry: u32| entry != NONE && engine.matches.entries[entry].fact == id;
        let rests_on_it = |&token: &u32| engine.basis(token).into_iter().any(is_it);
        let facts = engine
            .facts()
            .filter(|fact| engine.memory.facts[&fact.id].supports.iter().any(rests_on_it));
        let line = or_none(facts.map(|fact| fact.id.to_string()).collect::<Vec<_>>().join(","));
        show(engine, &line)
    }),
    builtin("why", 1..=1, |engine, a| {
        let text = match a[0].as_str() {
            Some(rule) => engine.why(rule)?,
            None => engine.why_fact(fact_id(&a[0])?)?,
        };
        show(engine, &(text + "\n"))
    }),
    builtin("why-not", 1..=1, |engine, a| {
        let text = engine.obstacles(word(&a[0])?)?;
        show(engine, &(text + "\n"))
    }),
];

fn or_none(text: String) -> String {
    if text.is_empty() { "None\n".to_owned() } else { text + "\n" }
}

fn rule(engine: &Engine, name: &Value) -> Flow<Arc<Rule>> {
    Ok(engine.program.rule(word(name)?).map_err(forgivable(Value::Void))?)
}

fn item(name: &Value) -> Flow<Watch> {
    let found = WATCHED.into_iter().find(|(known, _)| name.as_str() == Some(known));
    let known = || WATCHED.map(|(name, _)| name).join(", ");
    let unknown = || fail(format!("`{name}` cannot be watched; name all or one of {}", known()));
    found.map_or_else(unknown, |(_, item)| Ok(item))
}

/// `(watch ITEM [NAME...])`, where the names are those of templates, rules, classes and so on.
fn watch(engine: &mut Engine, arguments: &[Value], on: bool) -> Flow {
    match arguments {
        [all] if all.as_str() == Some("all") => {
            WATCHED.into_iter().for_each(|(_, item)| engine.watch(item, on));
        }
        [only] => engine.watch(item(only)?, on),
        _ => {
            for name in &arguments[1..] {
                let name = word(name)?.rsplit("::").next().unwrap_or_default();
                engine.watch_named(item(&arguments[0])?, name, on);
            }
        }
    }
    Ok(Value::Void)
}

/// What one part of a rule has matched: its title in full and in short, and the matches.
type Section = (String, String, Vec<String>);

/// `(matches RULE [verbose | succinct | terse])`.
fn matches(engine: &mut Engine, arguments: &[Value]) -> Flow {
    engine.check_not_matching()?;
    let (rule, style) =
        (rule(engine, &arguments[0])?, arguments.get(1).map_or(Ok("verbose"), word)?);
    let (mut sections, mut counts) = (Vec::new(), [0; 3]);
    let mut add = |kind: usize, more: Vec<Section>| {
        counts[kind] += more.iter().map(|section| section.2.len()).sum::<usize>();
        sections.extend(more);
    };
    for disjunct in &rule.disjuncts {
        add(0, pattern_matches(engine, disjunct));
        add(1, partial_matches(engine, disjunct));
    }
    let own = engine
        .activations(rule.module)
        .into_iter()
        .filter(|&token| engine.rule_of(token).0.id == rule.id);
    let activations = own.map(|token| engine.describe_entries(&engine.basis(token))).collect();
    add(2, vec![("Activations".to_owned(), "Activations".to_owned(), activations)]);
    for (title, short, lines) in sections {
        match style {
            "verbose" if lines.is_empty() => show(engine, &format!("{title}\n None\n"))?,
            "verbose" => show(engine, &format!("{title}\n{}\n", lines.join("\n")))?,
            "succinct" => show(engine, &format!("{short}: {}\n", lines.len()))?,
            "terse" => break,
            _ => return fail("expected verbose, succinct or terse"),
        };
    }
    engine.finish_change()?;
    counts.into_iter().map(count).collect::<Flow<Vec<_>>>().map(Value::multifield)
}

fn pattern_matches(engine: &Engine, disjunct: &Disjunct) -> Vec<Section> {
    let memories =
        disjunct.nodes.iter().filter_map(|&node| engine.network.nodes[node].kind.memory());
    let mut all: Vec<Vec<u32>> = memories.map(|memory| engine.matches.entries_in(memory)).collect();
    if all.is_empty() {
        all.push(vec![NONE]);
    }
    let section = |(number, entries): (usize, Vec<u32>)| {
        let lines = entries.into_iter().map(|entry| engine.describe_entries(&[entry])).collect();
        (format!("Matches for Pattern {number}"), format!("Pattern {number}"), lines)
    };
    (1..).zip(all).map(section).collect()
}

fn partial_matches(engine: &mut Engine, disjunct: &Disjunct) -> Vec<Section> {
    engine.matching(|engine, net| {
        let is_condition =
            |node: &u32| !matches!(net.nodes[*node].kind, Kind::Support | Kind::Terminal { .. });
        let nodes = disjunct.steps.iter().map(|step| step.node).filter(is_condition);
        let section = |(number, node): (usize, u32)| {
            let outputs = engine.outputs(net, node).into_iter();
            let lines = outputs
                .map(|(token, entry)| engine.describe_entries(&engine.entries_of(token, entry)));
            let lines = lines.collect();
            (format!("Partial matches for CEs 1 - {number}"), format!("CEs 1 - {number}"), lines)
        };
        (1..).zip(nodes).skip(1).map(section).collect()
    })
}

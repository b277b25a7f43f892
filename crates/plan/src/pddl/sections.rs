//! Reading the sections of a domain and a problem.

use counterplay_core::Result;
use counterplay_sexpr::{Node, Source, Span, suggestion};
use rustc_hash::{FxHashMap, FxHashSet};

use super::formulas::{Reader, Vocabulary};
use super::names::File;
use super::{Effect, Formula, GroundAtom, Pddl, Schema, SymbolTable, axioms};

const DOMAIN_SECTIONS: &[&str] =
    &[":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action"];
const PROBLEM_SECTIONS: &[&str] =
    &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

/// A file's `define`. Its sections may come in any order.
struct Definition<'t, 'n> {
    file: File<'t>,
    name: &'t Node<'n>,
    sections: Vec<(String, &'t Node<'n>, &'t [Node<'n>])>,
}

impl<'t, 'n> Definition<'t, 'n> {
    fn new(file: File<'t>, trees: &'t [Node<'n>], kind: &str, known: &[&str]) -> Result<Self> {
        let opens = |node: &Node, word: &str| {
            node.form().is_some_and(|(head, _)| head.eq_ignore_ascii_case(word))
        };
        let mut trees = trees.iter().filter(|tree| !opens(tree, "in-package"));
        let (tree, expected) = (trees.next(), format!("expected `(define ({kind} NAME) ...)`"));
        let Some((_, [title, rest @ ..])) =
            tree.filter(|tree| opens(tree, "define")).and_then(Node::form)
        else {
            return Err(file.error(tree.map_or(Span::default(), |tree| tree.span), expected));
        };
        let (true, Some([_, name])) = (opens(title, kind), title.list()) else {
            bail!(file, title, "{expected}; the domain's file comes first, then the problem's")
        };
        if let Some(stray) = trees.next() {
            bail!(
                file,
                stray.head(),
                "this stands after the end of `define`; is there a `)` too many before it?"
            );
        }
        let mut sections = Vec::new();
        for node in rest {
            let (head, items) = file.form(node, "a section, such as `(:init ...)`")?;
            match head.as_str() {
                ":axiom" => bail!(file, node.head(), "`:axiom` is not supported; write `:derived`"),
                ":durative-action" | ":process" | ":event" => {
                    return file.unsupported(node, "actions that take time");
                }
                ":constraints" => return file.unsupported(node, "constraints"),
                _ if known.contains(&head.as_str()) => sections.push((head, node, items)),
                _ => {
                    let hint = suggestion(&head, known.iter().copied());
                    bail!(file, node.head(), "unknown section `{head}`{hint}");
                }
            }
        }
        Ok(Definition { file, name, sections })
    }

    fn each(&self, name: &str) -> impl Iterator<Item = (&'t Node<'n>, &'t [Node<'n>])> {
        self.sections
            .iter()
            .filter(move |(head, ..)| head == name)
            .map(|&(_, node, items)| (node, items))
    }

    fn items(&self, name: &str) -> impl Iterator<Item = &'t Node<'n>> {
        self.each(name).flat_map(|(_, items)| items)
    }
}

impl Pddl {
    /// Reads a domain and a problem, each given as a name for messages and a text.
    pub fn parse(domain: (&str, &str), problem: (&str, &str)) -> Result<Pddl> {
        parse(Source::new(domain.0, domain.1), Source::new(problem.0, problem.1))
    }
}

fn parse(domain_source: Source, problem_source: Source) -> Result<Pddl> {
    let (domain_trees, problem_trees) =
        (File(&domain_source).trees()?, File(&problem_source).trees()?);
    let domain = Definition::new(File(&domain_source), &domain_trees, "domain", DOMAIN_SECTIONS)?;
    let problem =
        Definition::new(File(&problem_source), &problem_trees, "problem", PROBLEM_SECTIONS)?;
    let own = domain.file.word(domain.name, "a name")?;
    for named in problem.items(":domain") {
        if !problem.file.word(named, "a name")?.eq_ignore_ascii_case(own) {
            bail!(problem.file, named, "the domain that was given is `{own}`");
        }
    }
    let mut words = Vocabulary::default();
    declare_types(&domain, &mut words)?;
    declare_objects(&domain, ":constants", &mut words)?;
    declare_objects(&problem, ":objects", &mut words)?;
    words.predicates = symbols(&domain, ":predicates", &words)?;
    words.functions = symbols(&domain, ":functions", &words)?;
    words.functions.add("total-cost", 0);
    let derived = Vec::from_iter(domain.each(":derived"));
    let derivations = axioms::read(domain.file, &mut words, &derived)?;
    let mut schemas = SymbolTable::default();
    for (node, items) in domain.each(":action") {
        let title = items.first().unwrap_or(node);
        let name = domain.file.word(title, "the action's name")?;
        if schemas.find(name).is_some() {
            bail!(domain.file, title, "action `{name}` is defined twice");
        }
        schemas.add(name, schema(domain.file, &mut words, title.span, &items[1..])?);
    }
    let mut reader = Reader::new(problem.file, &mut words);
    let (start, values) = initial_state(&problem, &reader)?;
    let goal = match problem.each(":goal").collect::<Vec<_>>()[..] {
        [(_, [goal])] => (reader.formula(goal, true)?, goal.span),
        [] => bail!(problem.file, problem.name, "the problem has no `:goal`"),
        [.., (node, _)] => {
            bail!(problem.file, node, "there must be one goal; join several with `and`")
        }
    };
    let has_metric = has_metric(&problem)?;
    let Vocabulary { objects, predicates, ranges, .. } = words;
    let (domain, problem) = (domain_source, problem_source);
    let ranges = ranges.items().cloned().collect();
    Ok(Pddl {
        domain,
        problem,
        objects,
        predicates,
        derivations,
        schemas,
        ranges,
        start,
        values,
        goal,
        has_metric,
    })
}

fn declare_types(domain: &Definition, words: &mut Vocabulary) -> Result<()> {
    let mut links = Vec::new();
    words.types.add("object", ());
    for (_, items) in domain.each(":types") {
        for (node, parents) in domain.file.typed_list(items)? {
            let kind = words.types.add(domain.file.word(node, "a type")?, ());
            links.extend(parents.iter().map(|(parent, _)| (words.types.add(parent, ()), kind)));
        }
    }
    (words.subtypes, words.members) =
        (vec![Vec::new(); words.types.len()], vec![Vec::new(); words.types.len()]);
    links.into_iter().for_each(|(parent, kind)| words.subtypes[parent as usize].push(kind));
    Ok(())
}

fn declare_objects(definition: &Definition, section: &str, words: &mut Vocabulary) -> Result<()> {
    for (_, items) in definition.each(section) {
        for (node, types) in definition.file.typed_list(items)? {
            let object = words.objects.add(definition.file.word(node, "an object")?, ());
            for kind in words.type_ids(definition.file, &types)? {
                words.members[kind as usize].push(object);
            }
        }
    }
    Ok(())
}

/// Predicates or functions, with the number of arguments of each.
fn symbols(domain: &Definition, section: &str, words: &Vocabulary) -> Result<SymbolTable<usize>> {
    let (mut symbols, file) = (SymbolTable::default(), domain.file);
    for node in domain.items(section) {
        match node.atom().filter(|_| section == ":functions").map(str::to_lowercase).as_deref() {
            Some("-" | "number" | "-number") => continue,
            Some(_) => return file.unsupported(node, "functions that give objects"),
            None => {}
        }
        let (name, parameters) = file.form(node, "a name and its variables in brackets")?;
        let parameters = file.typed_list(parameters)?;
        parameters.iter().try_for_each(|(_, types)| words.type_ids(file, types).map(drop))?;
        let id = symbols.add(&name, parameters.len());
        if *symbols.get(id) != parameters.len() {
            bail!(file, node, "`{name}` is declared twice, with different numbers of arguments");
        }
    }
    Ok(symbols)
}

fn schema(file: File, words: &mut Vocabulary, span: Span, items: &[Node]) -> Result<Schema> {
    const PARTS: [&str; 3] = [":parameters", ":precondition", ":effect"];
    let mut parts = [None; 3];
    for pair in items.chunks(2) {
        let key = pair[0].atom().unwrap_or_default();
        match (PARTS.iter().position(|part| part.eq_ignore_ascii_case(key)), pair.get(1)) {
            (Some(at), Some(value)) if parts[at].is_none() => parts[at] = Some(value),
            _ => bail!(
                file,
                pair[0].head(),
                "expected each of {} at most once, with one value",
                PARTS.join(", ")
            ),
        }
    }
    let mut reader = Reader::new(file, words);
    let parameters = parts[0].map_or(Ok(Vec::new()), |list| reader.declare(list))?;
    let always = Formula::Junction { all: true, parts: Vec::new() };
    let condition = parts[1].map_or(Ok(always), |node| reader.formula(node, true))?;
    let effect = parts[2].map_or(Ok(Effect::All(Vec::new())), |node| reader.effect(node, true))?;
    Ok(Schema { span, parameters, condition, effect, costs: reader.costs })
}

fn initial_state(
    problem: &Definition,
    reader: &Reader,
) -> Result<(FxHashSet<GroundAtom>, FxHashMap<GroundAtom, u64>)> {
    let (mut start, mut values) = (FxHashSet::default(), FxHashMap::default());
    for node in problem.items(":init") {
        match problem.file.form(node, "a fact in brackets")? {
            (head, [function, amount]) if head == "=" => {
                values.insert(reader.function(function)?.key(&[]), reader.amount(amount)?);
            }
            (head, [atom]) if head == "not" => drop(reader.atom(atom)?),
            (head, [_, fact]) if head == "at" && fact.list().is_some() => {
                return problem.file.unsupported(node, "facts that change at a set time");
            }
            _ => drop(start.insert(reader.basic_atom(node)?.key(&[]))),
        }
    }
    Ok((start, values))
}

fn has_metric(problem: &Definition) -> Result<bool> {
    let Some((node, items)) = problem.each(":metric").last() else { return Ok(false) };
    let words: Vec<_> =
        items.iter().map(|item| item.head().atom().unwrap_or_default().to_lowercase()).collect();
    match words.join(" ").as_str() {
        "minimize total-cost" => Ok(true),
        "minimize total-time" => Ok(false),
        _ => problem.file.unsupported(node, "metrics other than `minimize (total-cost)`"),
    }
}

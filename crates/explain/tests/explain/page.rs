//! What a page holds, step by step.

use counterplay_explain::Picture;
use serde_json::Value;

pub(crate) struct Page {
    data: Value,
}

pub(crate) struct Moment {
    pub(crate) sentence: String,
    pub(crate) about: Vec<usize>,
    /// The nodes that this step changes.
    pub(crate) changed: Vec<usize>,
    /// Each node's mark, value and note.
    pub(crate) looks: Vec<[String; 3]>,
}

fn index(number: &Value) -> usize {
    number.as_u64().unwrap() as usize
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

impl Page {
    pub(crate) fn of(picture: &Picture) -> Page {
        let html = picture.html();
        let data = html.split_once("type='application/json'>").unwrap().1;
        let scenes: Value = data.split_once("</script>").unwrap().0.parse().unwrap();
        Page { data: scenes[0].clone() }
    }

    pub(crate) fn parent(&self, node: usize) -> Option<usize> {
        self.data["tree"]["nodes"][node][0].as_u64().map(|parent| parent as usize)
    }

    /// The move written above a node.
    pub(crate) fn label(&self, node: usize) -> &str {
        let tree = &self.data["tree"];
        let mut tags = items(&tree["nodes"][node][4]).iter().map(|it| &tree["pieces"][index(it)]);
        let label = tags.find_map(|tag| tag.as_str()?.strip_prefix("text class='label'"));
        label.map_or("", |label| label.split_once('>').unwrap().1)
    }

    /// The moves from the root.
    pub(crate) fn way(&self, node: usize) -> Vec<&str> {
        let Some(parent) = self.parent(node) else { return Vec::new() };
        [self.way(parent), vec![self.label(node)]].concat()
    }

    /// Calls `check` after each step, once it has checked that the step's nodes are drawn.
    pub(crate) fn walk(&self, mut check: impl FnMut(&Moment)) -> Moment {
        let look = |look: &Value| [0, 1, 2].map(|at| look[at].as_str().unwrap().to_owned());
        let looks = items(&self.data["first"]).iter().map(look).collect();
        let (sentence, about, changed) = Default::default();
        let mut now = Moment { sentence, about, changed, looks };
        for step in items(&self.data["steps"]) {
            now.changed = items(&step["changes"]).iter().map(|it| index(&it[0])).collect();
            items(&step["changes"]).iter().for_each(|it| now.looks[index(&it[0])] = look(&it[1]));
            now.sentence = step["say"].as_str().unwrap().to_owned();
            now.about = items(&step["about"]).iter().map(index).collect();
            let is_drawn = |node: &usize| now.looks[*node][0] != "unseen";
            assert!(!now.about.is_empty() && now.about.iter().all(is_drawn), "{}", now.sentence);
            check(&now);
        }
        now
    }
}

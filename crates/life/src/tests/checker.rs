use super::{bundled, edited, start};
use crate::{BUNDLED_WORLD, DAY, Scenario, World};

#[test]
fn each_mistake_is_named_in_its_line() {
    for (old, new, words) in [
        (
            "practice = \"baking\"",
            "practice = \"bakeing\"",
            "unknown skill `bakeing`; did you mean `baking`?",
        ),
        ("home = \"The-Lodge\"", "home = \"Nowhere\"", "unknown stage"),
        ("tastes = { robotics", "tastes = { robotix", "unknown taste"),
        ("rate = 6", "rate = -6", "from 0 to 1000"),
        ("minutes = 540", "minuets = 540", "unknown field `minuets`"),
        ("\"08:00-20:00\"", "\"8 till 8\"", "expected hours"),
        ("repair = {}", "repair = { requires = { repair = 1 } }", "cycle: repair requires repair"),
        ("maths = {}", "maths = {}\nMaths = {}", "exists already"),
        ("music = {}", "music = {}\njuggling = {}", "nothing teaches this skill"),
        ("[need]", "[need]\nloneliness = { rate = 1 }", "nothing relieves this need"),
        ("#b.b.b#w.#k.sf#", "bb.b.b#w.#k.sf#", "unreachable"),
        ("#c..v....#....#", "#c..v..?.#....#", "`?` is in neither"),
        ("[object]", "[object]\nharp = { activities = [\"compose\"] }", "stands nowhere"),
        ("version = 1", "version = 2", "reads version 1"),
    ] {
        let text = edited(&[(old, new)]);
        let line = BUNDLED_WORLD[..BUNDLED_WORLD.find(old).unwrap()].lines().count()
            + new.matches('\n').count();
        let message = World::parse("town.toml", &text).unwrap_err().to_string();
        let names_the_line =
            [line, line + 1].iter().any(|line| message.starts_with(&format!("town.toml:{line}:")));
        assert!(
            names_the_line
                && message.contains(words)
                && message.contains(new.lines().last().unwrap()),
            "{message}"
        );
    }
}

#[test]
fn a_file_saved_on_windows_gives_the_same_history() {
    let text = format!(
        "\u{FEFF}{}",
        edited(&[("home = \"The-Lodge\"", "home = \"the-lodge\"")]).replace('\n', "\r\n")
    );
    let [clean, saved] =
        [bundled("utility", 0), start(Scenario::parse("a", &text).unwrap(), "utility", 0)].map(
            |(mut town, mut cast)| {
                town.run(&mut cast, DAY).unwrap();
                town.hash()
            },
        );
    assert_eq!(clean, saved);
}

#[test]
fn the_tutorials_additions_are_taken_up() {
    let tutorial = include_str!("../../../../docs/life-tutorial.md");
    let blocks =
        tutorial.split("```toml\n").skip(1).map(|block| block.split("```").next().unwrap());
    let door = [
        ("..\n,,,,,.,,,", ".8\n,,,,,.,,,"),
        ("7 = \"workshop\"", "7 = \"workshop\", 8 = \"caravan\""),
    ];
    let text = edited(&door) + &blocks.collect::<String>();
    for controller in super::CONTROLLERS {
        let (mut town, mut cast) =
            start(Scenario::parse("town.toml", &text).unwrap(), controller, 0);
        town.run(&mut cast, 7 * DAY).unwrap();
        assert_eq!(
            town.portrait(town.actor("Juno").unwrap())["job"],
            "street juggler",
            "{controller}"
        );
    }
}

//! The room layer under an activity that is no board game: every seat bids at once.

use serde::Deserialize;
use serde_json::{Value, json};

use super::*;
use crate::refusal::Code;
use crate::secret;
use crate::store::Access;

/// A round ends when all have bid, and the highest bid so far is public.
struct Auction {
    bids: Vec<Option<u32>>,
    round: u64,
    highest: u32,
}

#[derive(Serialize, Deserialize)]
enum Step {
    Bid(usize, u32),
    Close,
}

impl Activity for Auction {
    const KIND: &'static str = "auction";
    type Context = ();
    type Setup = usize;
    type Command = u32;
    type Event = Step;
    type Message = Value;

    fn open(_: &Arc<()>, &seats: &usize) -> Outcome<Self> {
        Ok(Auction { bids: vec![None; seats], round: 0, highest: 0 })
    }

    fn decide(&mut self, _: &Roster, seats: &[usize], &bid: &u32) -> Outcome<Option<Step>> {
        match self.bids[seats[0]] {
            None => Ok(Some(Step::Bid(seats[0], bid))),
            Some(_) => Err(Code::NotYourTurn.because("you have bid")),
        }
    }

    fn follow_up(&mut self, _: &Roster, _: Millis) -> Option<Step> {
        self.due().is_empty().then_some(Step::Close)
    }

    fn apply(&mut self, step: &Step, _: Millis) -> Outcome<()> {
        match *step {
            Step::Bid(seat, bid) => {
                self.bids[seat] = Some(bid);
                assert_ne!(bid, 13, "an unlucky bid");
            }
            Step::Close => {
                self.highest = self.bids.iter_mut().filter_map(Option::take).max().unwrap();
                self.round += 1;
            }
        }
        Ok(())
    }

    fn excuse(&mut self, _: Millis, _: Millis) {}

    fn waiting_since(&self) -> Option<Millis> {
        None
    }

    fn phase(&self) -> Phase {
        Phase::Playing
    }

    fn due(&self) -> Vec<Due> {
        let waiting = (0..self.bids.len()).filter(|&seat| self.bids[seat].is_none());
        waiting.map(|seat| Due { seat, turn: self.round }).collect()
    }

    fn deadline(&self) -> Option<Millis> {
        None
    }

    fn think(&self, _: usize, bot: &str) -> Option<BotSearch<u32>> {
        let bid = bot.parse().unwrap();
        Some(Box::new(move |_, _| bid))
    }

    fn snapshot(&self, perspective: &Perspective) -> Value {
        let own = perspective.viewer.seats.first().and_then(|&seat| self.bids[seat]);
        json!({"round": self.round, "highest": self.highest, "own": own})
    }

    fn update(&self, _: &Step, perspective: &Perspective) -> Value {
        self.snapshot(perspective)
    }

    fn summary(&self, _: &str, _: &Roster) -> String {
        "{}".to_owned()
    }
}

/// A room with the tokens `a` and `b` in its first seats, then `bots`.
async fn auction(folder: &tempfile::TempDir, bots: &[&str]) -> Arc<Room<Auction>> {
    let (path, metrics) = (folder.path().join("rooms.db"), Arc::<Metrics>::default());
    let store =
        Store::open(path.to_str().unwrap(), Access::Serve, Arc::clone(&metrics)).await.unwrap();
    let services = Arc::new(Services { store, pool: Pool::start(1).unwrap(), metrics });
    let rooms = RoomManager::<Auction>::open((), services, 1).await.unwrap();
    let person = |name: &str| Occupant::Client {
        name: name.into(),
        digest: secret::digest(name),
        player: None,
    };
    let bots = bots.iter().map(|&bot| Occupant::Bot(bot.into()));
    let chairs: Vec<_> = [person("a"), person("b")].into_iter().chain(bots).collect();
    let (id, seats) = (secret::room_id("test"), chairs.len());
    rooms.create(&id, Header::new::<Auction>(seats, Roster::new(chairs, None))).await.unwrap();
    rooms.room(&id).unwrap()
}

async fn bid(room: &Arc<Room<Auction>>, token: &str, command: u32) -> Result<u64, Code> {
    let held = room.act(token, command).await;
    held.map(|held| held.activity.round).map_err(|refusal| refusal.code)
}

#[tokio::test]
async fn several_seats_and_bots_are_due_at_once_and_see_only_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let room = auction(&folder, &["7", "9"]).await;
    let (_, mut first) = room.enter(Some("a"), false).await.unwrap();
    assert_eq!(bid(&room, "b", 5).await, Ok(0));
    assert_eq!(bid(&room, "b", 6).await, Err(Code::NotYourTurn));
    bid(&room, "a", 3).await.unwrap();
    loop {
        let update: Value = serde_json::from_str(&first.messages.recv().await.unwrap()).unwrap();
        assert!(update["own"].is_null() || update["own"] == 3, "{update}");
        if update["round"] == 1 {
            assert_eq!(update["highest"], 9);
            break;
        }
    }
}

#[tokio::test]
async fn a_panic_in_the_rules_costs_only_its_request() {
    let folder = tempfile::tempdir().unwrap();
    let room = auction(&folder, &[]).await;
    assert_eq!(bid(&room, "a", 2).await, Ok(0));
    assert_eq!(bid(&room, "b", 13).await, Err(Code::Unavailable));
    assert_eq!(room.read().await.unwrap().activity.bids, [Some(2), None]);
    assert_eq!(bid(&room, "b", 4).await, Ok(1));
}

#[tokio::test]
async fn a_reader_that_falls_behind_is_dropped_and_the_rest_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let room = auction(&folder, &[]).await;
    let (_, stalled) = room.enter(None, false).await.unwrap();
    let (_, mut keen) = room.enter(None, false).await.unwrap();
    for token in ["a", "b"].repeat(100) {
        bid(&room, token, 1).await.unwrap();
        while keen.messages.try_recv().is_ok() {}
    }
    assert!(stalled.messages.is_closed() && !keen.messages.is_closed());
    assert_eq!(stalled.messages.len(), 256);
}

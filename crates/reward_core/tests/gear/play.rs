//! Gear in a run: wearing, shops, offers, pickups and saves.

use reward_core::{
    Refusal, Reward, Source, Tables, Vars,
    holdings::{Holdings, Profile},
    rules::{Site, gear::Piece, token::TokenPool},
    session::{Request, RewardSettings, Run, Session, Workspace},
};

use crate::{ARPG, at_level, read};

/// A run with one looter, in which every request is made at item level 12.
pub struct Game {
    tables: Tables,
    pub run: Run,
    pub pool: TokenPool,
    profile: Profile,
    workspace: Workspace,
    pub hero: Holdings,
}

impl Game {
    pub fn new(sections: &str) -> Self {
        let mut profile = Profile::default();
        let mut game = Self {
            tables: read(""),
            run: Run::new(1, &mut profile),
            pool: TokenPool::default(),
            workspace: Workspace::new(RewardSettings::default()),
            hero: Holdings::new("hero"),
            profile,
        };
        game.reload(sections);
        game
    }

    fn parts(&mut self) -> (Session<'_>, &mut Holdings) {
        let session = Session::new(
            &self.tables,
            &mut self.run,
            &mut self.pool,
            &mut self.profile,
            &mut self.workspace,
        );
        (session, &mut self.hero)
    }

    pub fn reload(&mut self, sections: &str) {
        self.tables = read(sections);
        let (mut session, hero) = self.parts();
        session.adopt_tables();
        session.join(hero);
    }

    pub fn try_serve(&mut self, request: Request) -> Result<(), Refusal> {
        let (mut session, hero) = self.parts();
        session.serve(Some(hero), &request, &at_level(12)).map(drop)
    }

    #[track_caller]
    pub fn serve(&mut self, request: Request) {
        self.try_serve(request).unwrap();
    }

    pub fn grant(&mut self, reward: Reward) {
        self.serve(Request::grant(reward, Source::Game));
    }

    pub fn roll(&mut self, table: &str) {
        self.serve(Request::roll(table.into(), None, true));
    }

    pub fn stat(&self, stat: &str) -> String {
        self.hero.stats.exact_value(stat).to_string()
    }

    /// Writes the run and the looter as RON, and goes on from what is read back.
    pub fn save_and_load(&mut self) {
        let saved = (self.run.clone(), self.hero.clone());
        (self.run, self.hero) = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
        let (mut session, hero) = self.parts();
        session.join(hero);
        assert_eq!(self.hero, saved.1);
    }

    pub fn newest(&self) -> Piece {
        self.hero.inventory.gear().pieces().last().unwrap().clone()
    }
}

fn game() -> Game {
    Game::new(&format!(
        r#"{ARPG},
        shops: {{"smith": (stock: Gear(base: "maul", rarity: "magic"), buys: (percent: 50))}},
        loot: {{"boss": Gear(unique: "gnasher"), "gifts": Distinct(1, [(weight: 1, drop: Table("boss"))])}}"#
    ))
}

#[test]
fn a_worn_piece_gives_its_implicit_stats_and_all_stats_of_its_affixes() {
    let mut game = game();
    game.roll("boss");
    let piece = game.newest();
    game.serve(Request::equip_gear(piece.id()));
    game.save_and_load();
    // The base's damage and the 1 of `bear`, raised by `sharp`.
    let percent = piece.affix("sharp").unwrap().percent;
    let damage = ((piece.implicits()[0].flat + 1) * (100 + percent) + 50) / 100;
    assert_eq!(game.stat("damage"), damage.to_string());
    assert_eq!([game.stat("crit"), game.stat("life")], ["2.5", "24"]);
    game.serve(Request::unequip_gear(piece.id()));
    assert_eq!([game.stat("damage"), game.stat("crit")], ["0", "0"]);
}

#[test]
fn a_bases_worth_multiplies_what_a_shop_asks_a_reforge_costs_and_a_sale_pays() {
    let mut game = game();
    game.grant(Reward::currency("gold", 1000));
    let smith = Site::new(1, "smith");
    game.serve(Request::stock_shop(smith));
    game.save_and_load();
    game.serve(Request::buy(smith.key, 0));
    let piece = game.newest();
    assert_eq!(piece.item_level(), Some(12));
    assert_eq!(game.hero.wallet.get("gold"), 1000 - 100);
    game.serve(Request::reforge_gear(piece.id()));
    assert_eq!(game.hero.wallet.get("gold"), 900 - 50);
    game.serve(Request::sell_gear(piece.id()));
    assert_eq!(game.hero.wallet.get("gold"), 850 + 10);
}

#[test]
fn a_piece_is_the_same_after_an_offer_a_save_and_the_ground() {
    let mut game = game();
    game.grant(Reward::offer("gifts"));
    game.save_and_load();
    let offer = game.run.offer("hero").unwrap().clone();
    let shown = offer.choices()[0].rewards[0].to_string();
    game.serve(Request::pick_choice(offer.number(), 0));
    game.serve(Request::drop_goods(vec![Reward::gear(game.newest())], None));
    game.save_and_load();
    let pickup = game.run.pickups().next().unwrap().number;
    game.serve(Request::collect(pickup));
    assert_eq!(game.newest().to_string(), shown);
    assert_eq!(game.newest().item_level(), Some(12));
}

#[test]
fn only_a_piece_with_something_new_outgrows_version_1_wherever_it_is() {
    for (item_level, is_new) in [("", false), (r#"item_level: "ilvl","#, true)] {
        let game = || {
            Game::new(&format!(
                r#"gear: ({item_level} kept: true, slots: {{"ring": ()}}, rarities: {{"plain": (price: 1)}}),
                shops: {{"smith": (stock: Gear())}}, loot: {{"t": Gear()}}"#
            ))
        };
        for request in [
            Request::fill_chest(Site::new(1, "t")),
            Request::stock_shop(Site::new(1, "smith")),
            Request::grant(Reward::offer("t"), Source::Game),
        ] {
            let mut game = game();
            game.serve(request.clone());
            assert_eq!(game.run.outgrows_version_1(), is_new, "{request:?}");
        }
        let mut game = game();
        game.roll("t");
        assert_eq!(game.hero.outgrows_version_1(), is_new);
        let waiting = Request::grant(Reward::gear(game.newest()), Source::Game);
        assert_eq!(waiting.outgrows_version_1(), is_new);
        let (mut session, hero) = game.parts();
        session.start_run(2, Vars::new(), &mut [hero]);
        assert_eq!(game.profile.outgrows_version_1(), is_new);
    }
}

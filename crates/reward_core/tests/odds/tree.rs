//! Random loot trees, and their text.

use std::fmt::{self, Display};

use reward_core::Stream;

use crate::random_formula::{Formula, FormulaGrower};

/// The finder's items: id, tier, affinity for the class `mage`, cap, and whether `v >= 1` unlocks it.
pub const FINDABLE: [(&str, i64, f64, Option<i64>, bool); 5] = [
    ("a", 1, 2.0, None, true),
    ("b", 1, 0.0, Some(2), false),
    ("c", 2, 3.0, Some(1), false),
    ("d", 2, 1.0, None, false),
    ("e", 3, 1.0, Some(1), false),
];

const VARIABLES: [&str; 4] = ["v", "w", "counter:n", "held:ring"];

#[derive(Clone, Copy)]
pub struct Per(pub Option<(&'static str, f64)>);

pub enum Amount {
    Range(i64, i64, Per),
    /// Mean, spread and highest value.
    Normal(f64, f64, i64),
    Formula(Formula),
    /// The `min` and the `max`.
    Between(Formula, Formula),
}

pub enum Condition {
    Flag(&'static str),
    AtLeast(&'static str, i64),
    AtMost(&'static str, i64),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Formula(Formula),
}

pub struct Entry {
    pub weight: Formula,
    pub per: Per,
    pub when: Option<Condition>,
    /// Its number among all limits, and the draws that it allows.
    pub limit: Option<(usize, i64)>,
    pub drop: Node,
}

#[derive(Clone, Copy)]
pub enum Rule {
    Ramp(f64, i64, f64),
    Hard(f64, i64),
    /// `Even(rate: 0.25)`.
    Even,
}

pub enum Node {
    Nothing,
    /// The node's name, its id if it takes one, and its amount.
    Leaf(&'static str, Option<&'static str>, Amount),
    /// The lowest and highest tier, the least affinity, and whether `bread` is the fallback.
    Find(i64, i64, f64, bool),
    Table(usize),
    All(Vec<Self>),
    OneOf(Vec<Entry>),
    Distinct(Amount, Vec<Entry>),
    Repeat(Amount, Box<Self>),
    Chance(f64, Per, Box<Self>),
    /// A `Chance` with a formula and a miss.
    Either(Formula, Box<[Self; 2]>),
    If(Condition, Box<[Self; 2]>),
    Shuffle(Box<Self>),
    Pity(&'static str, Rule, Box<[Self; 2]>),
    With(Vec<(&'static str, Amount)>, Box<Self>),
    Unique(Box<Self>),
    First(Amount, Box<Self>),
    AddCounter(Amount),
    SetCounter(Amount),
}

/// Some tables, each of which may refer to those before it.
pub struct Forest(pub Vec<Node>);

struct Grower {
    stream: Stream,
    tables: usize,
    limits: usize,
    /// Whether to keep to nodes that hold no state.
    stateless: bool,
    has_formulas: bool,
}

impl Forest {
    pub fn grow(seed: u64) -> Self {
        Self::grow_with(seed, false)
    }

    pub fn grow_with_formulas(seed: u64) -> Self {
        Self::grow_with(seed, true)
    }

    fn grow_with(seed: u64, has_formulas: bool) -> Self {
        let mut grower = Grower {
            stream: Stream::new(seed),
            tables: 0,
            limits: 0,
            stateless: seed.is_multiple_of(4),
            has_formulas,
        };
        Self(Vec::from([1, 2, 4].map(|depth| {
            let root = grower.node(depth);
            grower.tables += 1;
            root
        })))
    }
}

impl Grower {
    fn any<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.stream.below(all.len() as u64) as usize]
    }

    fn per(&mut self) -> Per {
        let term = (self.any(&VARIABLES), self.any(&[-1.0, 0.5, 1.0]));
        Per(self.stream.chance(0.2).then_some(term))
    }

    /// What grows a formula with up to so many `dice`, for the places that get one.
    fn formula(&mut self, dice: u32) -> Option<FormulaGrower<'_>> {
        (self.has_formulas && self.stream.chance(0.6)).then_some(FormulaGrower {
            stream: &mut self.stream,
            variables: &VARIABLES,
            dice,
        })
    }

    fn amount(&mut self) -> Amount {
        if let Some(mut grower) = self.formula(2) {
            // Doubling leaves gaps between the values.
            let amount = grower.within(-1.0, 2.0);
            let doubled = || Formula::Call("*", vec![amount.clone(), Formula::Number(2.0)]);
            grower.dice = 0;
            return match grower.stream.below(5) {
                0 => Amount::Between(grower.within(-1.0, 1.0), grower.within(0.0, 3.0)),
                1 => Amount::Formula(doubled()),
                _ => Amount::Formula(amount),
            };
        }
        let (min, max) = self.any(&[(1, 1), (2, 2), (2, 2), (3, 3), (0, 1), (1, 2), (-1, 2)]);
        match self.stream.below(12) {
            0 => Amount::Normal(self.any(&[1.0, 1.5]), self.any(&[0.3, 0.5]), 2),
            _ => Amount::Range(min, max, self.per()),
        }
    }

    fn condition(&mut self) -> Condition {
        if let Some(mut grower) = self.formula(0) {
            return Condition::Formula(grower.condition(2));
        }
        match self.stream.below(9) {
            0 => Condition::Flag(self.any(&["mage", "off"])),
            1 => Condition::Not(Box::new(self.condition())),
            2 => Condition::And(Box::new([self.condition(), self.condition()])),
            3 => Condition::Or(Box::new([self.condition(), self.condition()])),
            4..=6 => Condition::AtLeast(self.any(&VARIABLES), self.any(&[1, 2])),
            _ => Condition::AtMost(self.any(&VARIABLES), self.any(&[0, 1])),
        }
    }

    fn entries(&mut self, depth: u32) -> Vec<Entry> {
        let count = self.stream.between(2, 4);
        let entry = |_| {
            self.limits += 1;
            let limit = (self.limits, self.any(&[1, 1, 2]));
            let depth = self.any(&[0, depth]);
            Entry {
                weight: (self.formula(0).map(|mut it| it.within(-1.0, 5.0)))
                    .unwrap_or_else(|| Formula::Number(self.any(&[1.0, 1.0, 2.0, 0.5]))),
                per: self.per(),
                when: self.stream.chance(0.2).then(|| self.condition()),
                limit: (!self.stateless && self.stream.chance(0.2)).then_some(limit),
                drop: self.node(depth),
            }
        };
        (0..count).map(entry).collect()
    }

    fn leaf(&mut self) -> Node {
        let (kind, id) = match self.stream.below(16) {
            0 => return Node::Nothing,
            1..=3 if self.tables > 0 => {
                return Node::Table(self.stream.below(self.tables as u64) as usize);
            }
            4 | 5 if !self.stateless => {
                let (bottom, top) = self.any(&[(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)]);
                let fallback = self.stream.chance(0.5);
                return Node::Find(bottom, top, self.any(&[0.0, 1.0, 2.0]), fallback);
            }
            6 if !self.stateless => return Node::AddCounter(self.amount()),
            7 if !self.stateless => return Node::SetCounter(self.amount()),
            8 => self.any(&[("Stat", Some("might")), ("StatPercent", Some("might"))]),
            9 => ("Curio", Some("ring")),
            10 => self.any(&[
                ("Currency", Some("gold")),
                ("Building", Some("a")),
                ("Custom", Some("a")),
                ("Exp", None),
                ("Heal", None),
                ("HealPercent", None),
                ("Offer", Some("spare")),
            ]),
            _ => ("Item", Some(self.any(&["a", "c", "d"]))),
        };
        let one = Amount::Range(1, 1, Per(None));
        let varies = kind != "Offer" && self.stream.chance(0.4);
        Node::Leaf(kind, id, if varies { self.amount() } else { one })
    }

    fn node(&mut self, depth: u32) -> Node {
        let Some(depth) = depth.checked_sub(1) else {
            return self.leaf();
        };
        let child = |grower: &mut Self| Box::new(grower.node(depth));
        let pair = |grower: &mut Self| Box::new([grower.node(depth), grower.node(depth)]);
        match self.stream.below(if self.stateless { 12 } else { 18 }) {
            0 | 8 if let Some(mut grower) = self.formula(0) => {
                let quarters = vec![grower.within(-1.0, 5.0), Formula::Number(4.0)];
                Node::Either(Formula::Call("/", quarters), pair(self))
            }
            0..=2 => Node::All(Vec::from(*pair(self))),
            3 | 4 => Node::OneOf(self.entries(depth)),
            5 => Node::Distinct(self.amount(), self.entries(depth)),
            6 | 7 => Node::Repeat(self.amount(), child(self)),
            8 => Node::Chance(self.any(&[0.1, 0.5, 0.9]), self.per(), child(self)),
            9 => Node::If(self.condition(), pair(self)),
            10 => Node::Shuffle(child(self)),
            11 => {
                let names = self.any(&[&["v"][..], &["w", "v"], &["held:ring"]]);
                let bindings = names.iter().map(|name| (*name, self.amount())).collect();
                Node::With(bindings, child(self))
            }
            12 | 13 => {
                let rules = [Rule::Ramp(0.1, 1, 0.4), Rule::Hard(0.2, 2), Rule::Even];
                Node::Pity(self.any(&["p", "q"]), self.any(&rules), pair(self))
            }
            14 | 15 => Node::Unique(child(self)),
            16 => Node::First(self.amount(), child(self)),
            _ => Node::First(self.amount(), Box::new(Node::Shuffle(child(self)))),
        }
    }
}

fn joined(parts: impl IntoIterator<Item = impl Display>) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(", ")
}

impl Display for Forest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items = FINDABLE.map(|(id, tier, affinity, cap, locked)| {
            let cap = cap.map(|cap| format!("cap: {cap},")).unwrap_or_default();
            let when = if locked {
                r#"when: AtLeast("v", 1)"#
            } else {
                ""
            };
            format!(r#"{id:?}: (tier: {tier}, affinity: {{"mage": {affinity}}}, {cap} {when})"#)
        });
        let tables = (self.0.iter().enumerate()).map(|(at, root)| format!("\n\"t{at}\": {root}"));
        write!(
            f,
            r#"(version: 1, classes: ["mage"], items: {{"bread": (), {}}},
            curios: {{"ring": (max_rank: 2)}}, loot: {{"spare": Exp(1), {}}})"#,
            joined(items),
            joined(tables)
        )
    }
}

impl Display for Per {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.0.iter()).try_for_each(|(name, by)| write!(f, ", per: {{{name:?}: {by}}}"))
    }
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Range(min, max, Per(None)) if min == max => write!(f, "{min}"),
            Self::Range(min, max, per) => write!(f, "(min: {min}, max: {max}{per})"),
            Self::Normal(mean, spread, max) => {
                write!(f, "(mean: {mean}, spread: {spread}, max: {max})")
            }
            Self::Formula(formula) => write!(f, "\"{formula}\""),
            Self::Between(min, max) => write!(f, "(min: \"{min}\", max: \"{max}\")"),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(name) => write!(f, "Flag({name:?})"),
            Self::AtLeast(name, n) => write!(f, "AtLeast({name:?}, {n})"),
            Self::AtMost(name, n) => write!(f, "AtMost({name:?}, {n})"),
            Self::Not(inner) => write!(f, "Not({inner})"),
            Self::Formula(formula) => write!(f, "\"{formula}\""),
            Self::And(both) => write!(f, "And([{}])", joined(both.iter())),
            Self::Or(both) => write!(f, "Or([{}])", joined(both.iter())),
        }
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.weight {
            Formula::Number(weight) => write!(f, "(weight: {weight}{}", self.per)?,
            formula => write!(f, "(weight: \"{formula}\"{}", self.per)?,
        }
        (self.when.iter()).try_for_each(|when| write!(f, ", when: {when}"))?;
        (self.limit.iter()).try_for_each(|(_, draws)| write!(f, ", limit: {draws}"))?;
        write!(f, ", drop: {})", self.drop)
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("Nothing"),
            Self::Leaf("Offer", Some(id), _) => write!(f, "Offer({id:?})"),
            Self::Leaf(kind, Some(id), amount) => write!(f, "{kind}({id:?}, {amount})"),
            Self::Leaf(kind, None, amount) => write!(f, "{kind}({amount})"),
            Self::Find(min, max, least, fallback) => {
                let fallback = if *fallback {
                    r#"fallback: "bread""#
                } else {
                    ""
                };
                write!(
                    f,
                    "Find(tier: (min: {min}, max: {max}), min_affinity: {least}, {fallback})"
                )
            }
            Self::Table(at) => write!(f, "Table(\"t{at}\")"),
            Self::All(all) => write!(f, "All([{}])", joined(all)),
            Self::OneOf(entries) => write!(f, "OneOf([{}])", joined(entries)),
            Self::Distinct(count, entries) => write!(f, "Distinct({count}, [{}])", joined(entries)),
            Self::Repeat(times, node) => write!(f, "Repeat({times}, {node})"),
            Self::Chance(base, per, node) => write!(f, "Chance((base: {base}{per}), {node})"),
            Self::Either(chance, both) => {
                write!(f, "Chance(\"{chance}\", {})", joined(both.iter()))
            }
            Self::If(condition, both) => write!(f, "If({condition}, {})", joined(both.iter())),
            Self::Shuffle(node) => write!(f, "Shuffle({node})"),
            Self::Pity(id, rule, both) => {
                let rule = match rule {
                    Rule::Ramp(chance, after, step) => {
                        format!("Ramp(chance: {chance}, after: {after}, step: {step})")
                    }
                    Rule::Hard(chance, at) => format!("Hard(chance: {chance}, at: {at})"),
                    Rule::Even => "Even(rate: 0.25)".into(),
                };
                write!(
                    f,
                    "Pity(id: {id:?}, rule: {rule}, hit: {}, miss: {})",
                    both[0], both[1]
                )
            }
            Self::With(bindings, node) => {
                let set = bindings.iter().map(|(name, to)| format!("{name:?}: {to}"));
                write!(f, "With({{{}}}, {node})", joined(set))
            }
            Self::Unique(node) => write!(f, "Unique({node})"),
            Self::First(count, node) => write!(f, "First({count}, {node})"),
            Self::AddCounter(amount) => write!(f, "AddCounter(\"n\", {amount})"),
            Self::SetCounter(amount) => write!(f, "SetCounter(\"n\", {amount})"),
        }
    }
}

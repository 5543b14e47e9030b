//! Scenario files: what happens in a run, and how the looter behaves.
//!
//! Reading one checks its ids against the tables, and expands each `Repeat` into a flat list of
//! steps.

use std::{collections::BTreeMap, fmt, path::Path, sync::Arc};

use serde::Deserialize;

use super::policy::{Policy, WrittenPolicy};
use crate::{
    loot::amount::Amount,
    reading::{
        checker::{Checker, Noun},
        disk::read_bounded,
        encoding::decode,
        spanned::{Map, Name, Raw, Span},
        syntax,
        text::FileText,
    },
    rules::{
        building::{MONSTER, SERVICE},
        door::written::{REGION, ROOM},
    },
    tables::Tables,
    words::{
        diagnostic::{Diagnostic, Diagnostics, Place},
        id::Id,
        limit,
        subject::RewardKind,
        vars::Vars,
    },
};

/// The most steps in a scenario, with its repeats written out.
const MOST_STEPS: usize = 100_000;
const MOST_CHECKPOINTS: usize = 1_000;

#[derive(Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields)]
struct WrittenScenario {
    version: Raw,
    #[serde(default)]
    vars: Map<Raw>,
    #[serde(default)]
    flags: Vec<Name>,
    #[serde(default)]
    policy: WrittenPolicy,
    #[serde(default)]
    items: Vec<Name>,
    steps: Vec<WrittenStep>,
}

#[derive(Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
enum WrittenStep {
    Set(Name, Raw),
    Add(Name, Raw),
    Kill {
        level: Option<Raw>,
        kind: Option<Name>,
        count: Option<Raw>,
        damage: Option<Raw>,
        #[serde(default)]
        stored_chest: bool,
    },
    Roll(Name),
    Use(Name),
    ClearFloor(Raw),
    Door {
        region: Name,
        rooms: Vec<Name>,
    },
    Repeat(Raw, Vec<Self>),
    Checkpoint(Name),
}

/// One thing that happens in a run.
#[derive(Clone)]
pub(super) enum Step {
    Set(Id, Amount),
    Add(Id, Amount),
    Kill(Box<Fights>),
    Roll(Id),
    Use(Id),
    ClearFloor(Amount),
    /// A region, and the kind of room behind each door.
    Door(Id, Vec<Id>),
    Checkpoint(Id),
}

/// A `Kill` step: `count` fights, each against one monster.
#[derive(Clone)]
pub(super) struct Fights {
    pub(super) count: Amount,
    /// The monster's level; if `None`, its kind's level is used.
    pub(super) level: Option<Amount>,
    pub(super) kind: Option<Id>,
    /// What each fight costs in health.
    pub(super) damage: Amount,
    pub(super) stored_chest: bool,
}

/// A run as a designer expects it to go, checked against a set of tables.
///
/// ```
/// use reward_core::{
///     Preset, Progress, Vars,
///     balance::{Metric, Scenario},
/// };
///
/// let text = r#"(version: 1, steps: [Kill(level: 3), Checkpoint("first blood")])"#;
/// let scenario = Scenario::from_ron(text, &Preset::Dungeon.tables())?;
/// let balance = scenario.simulate(&Vars::new(), 7, 1000, &Progress::new())?;
/// let gold = balance.checkpoints[0].of(Metric::Currency("gold".into()));
/// assert_eq!(gold.unwrap().p50, 9);
/// # Ok::<(), reward_core::diagnostic::Diagnostics>(())
/// ```
#[derive(Clone)]
pub struct Scenario {
    pub(super) tables: Tables,
    /// The simulated looter's id. It is interned once here, as threads that interned it for each
    /// run would wait for each other.
    pub(super) looter: Id,
    pub(super) vars: Vars,
    pub(super) policy: Policy,
    /// The items whose counts are reported.
    pub(super) items: Vec<Id>,
    pub(super) steps: Vec<(Step, Span)>,
    checkpoints: Vec<Id>,
    file: String,
    /// What the steps' spans point into.
    text: Arc<str>,
}

impl Scenario {
    /// Reads a scenario from its text.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_ron(text: &str, tables: &Tables) -> Result<Self, Diagnostics> {
        Self::from_bytes("balance.scenario.ron", text.as_bytes(), tables)
    }

    /// Reads a scenario from the disk.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or every mistake that was found in it.
    pub fn from_path(path: impl AsRef<Path>, tables: &Tables) -> Result<Self, Diagnostics> {
        let name = path.as_ref().to_string_lossy();
        let bytes = read_bounded(&path)
            .map_err(|cause| Diagnostic::error(format_args!("cannot read `{name}`: {cause}")))?;
        Self::from_bytes(&name, &bytes, tables)
    }

    /// Reads a scenario from a file's bytes. `file` only names it in reports.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_bytes(file: &str, bytes: &[u8], tables: &Tables) -> Result<Self, Diagnostics> {
        if bytes.len() > limit::SET_BYTES {
            let most = limit::SET_BYTES >> 20;
            let message = format_args!("`{file}` passes the size limit of {most} MiB");
            return Err(Diagnostic::error(message).into());
        }
        let text: Arc<str> = decode(file, bytes).map_err(|error| *error)?.into();
        let written: WrittenScenario = syntax::parse(&text)
            .map_err(|fault| fault.diagnostic(Place::new(file, &text, fault.bytes.clone())))?;
        let mut check = Checker::default();
        check.add_file(FileText::new(file, text.clone()));
        declare(&mut check, tables);
        check.within("`version`", written.version, 1..=1);

        let mut vars = Vars::new();
        for (name, value) in check.pairs(Noun::VARIABLE, &written.vars) {
            vars.set(check.mention(Noun::VARIABLE, *name), check.whole(*value));
        }
        for flag in &written.flags {
            vars.set_flag(check.mention(Noun::FLAG, *flag), true);
        }
        let policy = written.policy.read(&mut check, tables);
        let items = written.items.iter();
        let mut items: Vec<_> = items.map(|it| check.refer(Noun::ITEM, *it)).collect();
        items.sort_unstable();
        items.dedup();
        let mut reader = Reader {
            whole: check.section(Span::of(&text), "steps"),
            steps: Vec::new(),
            check,
        };
        reader.read(&written.steps);
        let checkpoints = reader.checkpoints();
        if reader.check.errors() > 0 {
            return Err(reader.check.finish());
        }
        Ok(Self {
            tables: tables.clone(),
            looter: "hero".into(),
            steps: reader.steps,
            file: file.to_owned(),
            vars,
            policy,
            items,
            checkpoints,
            text,
        })
    }

    /// The checkpoints' names, in order. A name that is reached several times has a number added.
    pub fn checkpoints(&self) -> &[Id] {
        &self.checkpoints
    }

    /// A report of something that went wrong at a step.
    pub(super) fn fault(&self, span: Span, cause: impl fmt::Display, seed: u64) -> Diagnostics {
        let mut check = Checker::default();
        check.add_file(FileText::new(&self.file, self.text.clone()));
        (check.error(span, format_args!("this step failed: {cause}")))
            .help(format_args!("it happened in the run with the seed {seed}"));
        check.finish()
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut scenario = f.debug_struct("Scenario");
        scenario.field("file", &self.file).finish_non_exhaustive()
    }
}

/// Tells the checker which ids the tables have. A noun for which they list none is not declared, so
/// its names stay free-form.
fn declare(check: &mut Checker, tables: &Tables) {
    let mut declare = |noun, mut ids: Vec<Id>| {
        ids.sort_unstable();
        ids.dedup();
        let span = Span::default();
        if !ids.is_empty() {
            check.declare(noun, ids.into_iter().map(|id| Name { id, span }));
        }
    };
    declare(Noun::TABLE, tables.loot().names().collect());
    declare(Noun::VARIABLE, tables.variables().ids().collect());
    declare(Noun::BUILDING, tables.buildings().ids().collect());
    declare(Noun::CURRENCY, tables.catalog().currencies.ids().collect());
    let dropped = (tables.loot().subjects().iter()).filter(|it| it.kind == RewardKind::Item);
    let items = dropped
        .filter_map(|it| it.id)
        .chain(tables.catalog().items.ids());
    declare(Noun::ITEM, items.collect());
    declare(Noun::STAT, tables.catalog().stats.ids().collect());
    declare(MONSTER, tables.monsters().ids().collect());
    declare(SERVICE, tables.services().ids().collect());
    if let Some(doors) = tables.doors() {
        declare(REGION, doors.regions.ids().collect());
        declare(ROOM, doors.rooms.ids().collect());
    }
    if !tables.flags().is_empty() {
        let flags = tables.flags().ids().chain(tables.achievements().ids());
        declare(
            Noun::FLAG,
            flags.chain(tables.classes().iter().copied()).collect(),
        );
    }
}

/// Checks the written steps, and flattens them by expanding each `Repeat`.
struct Reader {
    check: Checker,
    steps: Vec<(Step, Span)>,
    /// The span of the file's `steps` key, for errors that have no place of their own.
    whole: Span,
}

impl Reader {
    fn read(&mut self, written: &[WrittenStep]) {
        for step in written {
            let check = &mut self.check;
            let (step, span) = match *step {
                WrittenStep::Repeat(times, ref steps) => {
                    self.repeat(times, steps);
                    continue;
                }
                WrittenStep::Set(name, to) => {
                    let id = check.mention(Noun::VARIABLE, name);
                    (Step::Set(id, Amount::read_signed(check, to)), name.span)
                }
                WrittenStep::Add(name, by) => {
                    let id = check.mention(Noun::VARIABLE, name);
                    (Step::Add(id, Amount::read_signed(check, by)), name.span)
                }
                WrittenStep::Kill {
                    level,
                    kind,
                    count,
                    damage,
                    stored_chest,
                } => {
                    let named = kind.map(|kind| kind.span).or(level.map(|level| level.0));
                    let span = named.or(count.or(damage).map(|raw| raw.0));
                    let span = span.unwrap_or(self.whole);
                    if named.is_none() {
                        check.error(span, "a `Kill` needs a `level` or a `kind`");
                    }
                    let fights = Fights {
                        count: count.map_or(Amount::Fixed(1), |raw| Amount::read(check, raw)),
                        level: level.map(|raw| Amount::read(check, raw)),
                        kind: kind.map(|kind| check.refer(MONSTER, kind)),
                        damage: damage.map_or(Amount::Fixed(0), |raw| Amount::read(check, raw)),
                        stored_chest,
                    };
                    (Step::Kill(Box::new(fights)), span)
                }
                WrittenStep::Roll(name) => (Step::Roll(check.refer(Noun::TABLE, name)), name.span),
                WrittenStep::Use(name) => (Step::Use(check.refer(Noun::BUILDING, name)), name.span),
                WrittenStep::ClearFloor(raw) => (Step::ClearFloor(Amount::read(check, raw)), raw.0),
                WrittenStep::Door { region, ref rooms } => {
                    let rooms = rooms.iter().map(|it| check.refer(ROOM, *it)).collect();
                    (Step::Door(check.refer(REGION, region), rooms), region.span)
                }
                WrittenStep::Checkpoint(name) => (Step::Checkpoint(name.id), name.span),
            };
            self.steps.push((step, span));
        }
    }

    /// Reads `steps` once, and copies them until they are there as many times as `raw` says.
    fn repeat(&mut self, raw: Raw, steps: &[WrittenStep]) {
        let times = self.check.within("a repeat", raw, 1..=i64::MAX);
        let from = self.steps.len();
        self.read(steps);
        let once = from..self.steps.len();
        let total = once
            .len()
            .saturating_mul(times.try_into().unwrap_or(usize::MAX));
        if total > MOST_STEPS.saturating_sub(from) {
            let message = format_args!("this passes the limit of {MOST_STEPS} steps in a scenario");
            self.check.error(raw.0, message);
            return self.steps.truncate(from);
        }
        while self.steps.len() < from + total {
            self.steps.extend_from_within(once.clone());
        }
    }

    /// Checks the number of checkpoints, and returns their names. Repeated names are numbered from
    /// 1.
    fn checkpoints(&mut self) -> Vec<Id> {
        let names = self.steps.iter().filter_map(|(step, _)| match step {
            Step::Checkpoint(name) => Some(*name),
            _ => None,
        });
        let names: Vec<_> = names.collect();
        if names.is_empty() && self.check.errors() == 0 {
            (self
                .check
                .error(self.whole, "the scenario has no checkpoint"))
            .help("end the steps with `Checkpoint(\"end\")`");
        } else if names.len() > MOST_CHECKPOINTS {
            let message = format_args!("this passes the limit of {MOST_CHECKPOINTS} checkpoints");
            self.check.error(self.whole, message);
            return Vec::new();
        }
        let mut reached = BTreeMap::<Id, u32>::new();
        let numbered = |name: &Id| {
            if names.iter().filter(|other| *other == name).count() == 1 {
                return *name;
            }
            let number = reached.entry(*name).or_default();
            *number += 1;
            format!("{} {number}", name.as_str()).into()
        };
        names.iter().map(numbered).collect()
    }
}

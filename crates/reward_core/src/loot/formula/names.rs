//! Looks up the names in a formula, and warns of those that were likely meant as something else.

use crate::{
    loot::variable::{Input, Supplier, Variable},
    reading::{
        checker::{Checker, Noun},
        formula::Mention,
        spanned::Name,
    },
    words::id::Id,
};

/// The variable or flag of each mention; `None` after an error that makes the rest meaningless.
pub(super) fn look_up(check: &mut Checker, mentions: &[Mention]) -> Option<Box<[Input]>> {
    let look_up = |mention: &Mention| {
        let Name { id, span } = mention.name;
        if let Some(whole) = mention.hyphenated.filter(|it| is_listed(check, *it)) {
            let message = format_args!("the hyphen in `{whole}` is read as a minus");
            (check.error(span, message)).help("put the id between backticks");
            return None;
        }
        warn_of_lookalike(check, mention.name);
        if !mention.is_flag {
            if check.knows(Noun::FLAG, id) == Some(true) && !is_listed_variable(check, id) {
                let message = format_args!("`{id}` is a flag, and a number is needed");
                (check.error(span, message)).help(format_args!("write `if({id}, 1, 0)`"));
                return None;
            }
            return Some(Input::Variable(Variable::read(check, mention.name)));
        }
        let is_variable =
            is_listed_variable(check, id) && check.knows(Noun::FLAG, id) != Some(true);
        if is_variable || id.as_str().contains(':') {
            let message = format_args!("`{id}` is a variable, and a bare name here is a flag");
            (check.error(span, message)).help(format_args!("compare it, as in `{id} >= 1`"));
            return None;
        }
        check.inputs.insert((Noun::FLAG, id));
        Some(Input::Flag(check.mention(Noun::FLAG, mention.name)))
    };
    mentions.iter().map(look_up).collect()
}

fn is_listed_variable(check: &Checker, id: Id) -> bool {
    check.knows(Noun::VARIABLE, id) == Some(true)
}

/// Whether a catalogue has this variable or flag, or the thing that supplies it.
fn is_listed(check: &Checker, name: Id) -> bool {
    let has = |nouns: &[Noun], id| nouns.iter().any(|it| check.knows(*it, id) == Some(true));
    Variable::parse(name).is_some_and(|variable| match variable.supplier {
        Supplier::Game => has(&[Noun::VARIABLE, Noun::FLAG], name),
        Supplier::Wallet(id) => has(&[Noun::CURRENCY], id),
        Supplier::Stat(id) => has(&[Noun::STAT], id),
        Supplier::Held(id) | Supplier::Picked(id) => {
            has(&[Noun::ITEM, Noun::CURIO, Noun::CUSTOM], id)
        }
        Supplier::Counter(_) | Supplier::LooterLevel | Supplier::MonsterLevel => false,
    })
}

/// `d6`, `true` and `false` are names like any other, and so are 0 or off unless the game sets them.
fn warn_of_lookalike(check: &mut Checker, Name { id, span }: Name) {
    let word = id.as_str().to_ascii_lowercase();
    let help = match word.strip_prefix('d').map(str::parse::<u32>) {
        Some(Ok(sides)) => format!("for a die, write `1d{sides}`"),
        _ if word == "true" || word == "false" => "a flag is tested by its name alone".into(),
        _ => return,
    };
    if !is_listed(check, id) {
        let message = format_args!("`{id}` is read as a name, which the game would have to set");
        check.warn(span, message).help(help);
    }
}

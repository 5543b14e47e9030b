//! Splits a formula into numbers, dice, names and operators.

use std::ops::Range;

use super::{
    Mistake,
    term::{Binary, Comparison, Dice},
};
use crate::words::limit;

#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'a> {
    Number(f64),
    Dice(Dice),
    /// A variable, a flag or a function.
    Word(&'a str),
    /// An id between backticks.
    Id(&'a str),
    Operator(Binary),
    Not,
    Open,
    Close,
    Comma,
    End,
}

/// Longer signs come before those that they start with.
const SIGNS: [(&str, Token); 13] = [
    ("<=", Token::Operator(Binary::Compare(Comparison::AtMost))),
    (">=", Token::Operator(Binary::Compare(Comparison::AtLeast))),
    ("==", Token::Operator(Binary::Compare(Comparison::Equal))),
    ("!=", Token::Operator(Binary::Compare(Comparison::Unequal))),
    ("<", Token::Operator(Binary::Compare(Comparison::Below))),
    (">", Token::Operator(Binary::Compare(Comparison::Above))),
    ("+", Token::Operator(Binary::Add)),
    ("-", Token::Operator(Binary::Subtract)),
    ("*", Token::Operator(Binary::Multiply)),
    ("/", Token::Operator(Binary::Divide)),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
];

/// Signs of other notations, and what to do about each. They are looked for before `SIGNS`.
const FOREIGN_SIGNS: [(&str, &str); 26] = [
    ("&&", "write `and`"),
    ("&", "write `and`"),
    ("||", "write `or`"),
    ("|", "write `or`"),
    ("<>", "write `!=`"),
    ("=>", "write `>=`"),
    ("=<", "write `<=`"),
    ("**", "write `pow(a, b)`"),
    ("^", "write `pow(a, b)`"),
    ("?", "write `if(condition, a, b)`"),
    (";", "write `,`"),
    ("'", "write a name bare, or between backticks"),
    ("\"", "write a name bare, or between backticks"),
    ("[", "write `(`"),
    ("]", "write `)`"),
    ("×", "write `*`"),
    ("·", "write `*`"),
    ("÷", "write `/`"),
    ("−", "write `-`"),
    ("–", "write `-`"),
    ("—", "write `-`"),
    ("≥", "write `>=`"),
    ("≤", "write `<=`"),
    ("≠", "write `!=`"),
    ("。", "write `.`"),
    ("、", "write `,`"),
];

/// The ASCII character that a full-width form stands for. They lie at a fixed offset from each other.
fn narrow(c: char) -> Option<char> {
    let is_full_width = ('\u{ff01}'..='\u{ff5e}').contains(&c);
    is_full_width.then(|| char::from_u32(u32::from(c) - 0xfee0))?
}

pub(super) fn is_name_character(c: char) -> bool {
    (c.is_alphabetic() || c.is_ascii_digit() || matches!(c, '_' | ':')) && narrow(c).is_none()
}

/// The token that starts at byte `from` or after the spaces there, and its bytes.
pub(super) fn next(text: &str, from: usize) -> Result<(Token<'_>, Range<usize>), Mistake> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else {
        return Ok((Token::End, start..start));
    };
    let foreign = |sign: &str, help: String| {
        let message = format!("`{}` has no meaning here", sign.escape_debug());
        Mistake::new(start..start + sign.len(), message, help)
    };
    if digits(rest.strip_prefix('.').unwrap_or(rest)) > 0 {
        return number(text, start);
    }
    if let Some((sign, help)) = FOREIGN_SIGNS.iter().find(|it| rest.starts_with(it.0)) {
        return Err(foreign(sign, (*help).into()));
    }
    if let Some((sign, token)) = SIGNS.iter().find(|it| rest.starts_with(it.0)) {
        return Ok((*token, start..start + sign.len()));
    }
    if let Some(rest) = rest.strip_prefix('`') {
        let id = rest.split_once('`').filter(|(id, _)| !id.is_empty());
        let message = "this backtick opens no id";
        let unclosed = || Mistake::new(start..start + 1, message, "write an id and a backtick");
        let (id, _) = id.ok_or_else(unclosed)?;
        return Ok((Token::Id(id), start..start + id.len() + 2));
    }
    if is_name_character(first) {
        let word = leading_name(rest);
        let token = match word.to_ascii_lowercase().as_str() {
            "and" => Token::Operator(Binary::And),
            "or" => Token::Operator(Binary::Or),
            "not" => Token::Not,
            _ => Token::Word(word),
        };
        return Ok((token, start..start + word.len()));
    }
    let help = match (first, narrow(first)) {
        (_, Some(plain)) => format!("write the plain `{plain}`"),
        ('=', _) if from == 0 => "leave it out".into(),
        ('=', _) => "write `==`".into(),
        ('!', _) => "write `not`".into(),
        ('%', _) => "it follows only a number, as in `5%`; for a variable, write `x * 1%`".into(),
        _ => "if it is part of an id, put the id between backticks".into(),
    };
    Err(foreign(&rest[..first.len_utf8()], help))
}

fn leading_name(text: &str) -> &str {
    text.split(|c| !is_name_character(c)).next().unwrap_or(text)
}

/// How many digits `text` starts with.
fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The number, percentage or dice that starts at byte `start`.
fn number(text: &str, start: usize) -> Result<(Token<'static>, Range<usize>), Mistake> {
    let digits_end = |from: usize| from + digits(&text[from..]);
    let whole_end = digits_end(start);
    let mut end = whole_end;
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        end = digits_end(end + 1);
    }
    let mantissa = &text[start..end];
    let mut exponent = 0_i32;
    if let Some(rest) = text[end..].strip_prefix(['e', 'E']) {
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let written = &rest[..rest.len() - unsigned.len() + digits(unsigned)];
        if let Ok(written_exponent) = written.parse() {
            exponent = written_exponent;
            end += 1 + written.len();
        }
    }
    let suffix = leading_name(&text[end..]);
    let sides = suffix.strip_prefix(['d', 'D']);
    if let Some(sides) = sides.filter(|it| end == whole_end && it.parse::<u128>().is_ok()) {
        return dice(mantissa, sides, start..end + suffix.len());
    }
    if !suffix.is_empty() {
        let bytes = start..end + suffix.len();
        let message = format!("`{}` is neither a number nor a name", &text[bytes.clone()]);
        let help = "write `*` to multiply, `2d6` for dice, or an id between backticks";
        return Err(Mistake::new(bytes, message, help));
    }
    // `1,000` among a function's values would be two of them.
    if mantissa.starts_with("00") && text[..start].ends_with(',') {
        let message = "there is a comma inside this number";
        return Err(Mistake::new(start - 1..end, message, "leave it out"));
    }
    // Moving the exponent makes `7%` exactly the number that `0.07` is.
    if let Some(rest) = text[end..].trim_start().strip_prefix('%') {
        exponent = exponent.saturating_sub(2);
        end = text.len() - rest.len();
    }
    let value = format!("{mantissa}e{exponent}").parse().ok();
    let too_large = || Mistake::new(start..end, "this number is too large", "lower it");
    let value = value.filter(|it: &f64| it.is_finite());
    Ok((Token::Number(value.ok_or_else(too_large)?), start..end))
}

fn dice(
    count: &str,
    sides: &str,
    bytes: Range<usize>,
) -> Result<(Token<'static>, Range<usize>), Mistake> {
    let within = |text: &str, most| text.parse().ok().filter(|it| (1..=most).contains(it));
    match within(count, limit::DICE).zip(within(sides, limit::DIE_SIDES)) {
        Some((count, sides)) => Ok((Token::Dice(Dice { count, sides }), bytes)),
        None => {
            let message = format!(
                "the limits are from 1 to {} dice, with from 1 to {} sides",
                limit::DICE,
                limit::DIE_SIDES
            );
            let help = "for a wider spread, write `(mean: 3500, spread: 0.02)`";
            Err(Mistake::new(bytes, message, help))
        }
    }
}

//! Builds a formula's tree from its tokens, and works out each part that holds only numbers.
//!
//! From the loosest to the tightest, the operators are `or`, `and`, `not`, the comparisons, `+ -`,
//! `* /` and the sign.

use std::ops::{Range, RangeInclusive};

use super::{
    Mention, Mistake, ParsedFormula, Quoted, Wanted,
    term::{Binary, Dice, Term, Unary, Values},
    tokens::{self, Token, is_name_character},
};
use crate::{
    reading::spanned::Name,
    words::{
        id::{Id, nearest},
        limit,
    },
};

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    /// Applies the operator to its values in order.
    Fold(Binary),
    Clamp,
    If,
    Pick,
}

/// A function, how many values it takes, and an example of a call, which starts with its name.
struct Signature(Function, RangeInclusive<usize>, &'static str);

const FUNCTIONS: [Signature; 11] = [
    Signature(Function::Fold(Binary::Min), 2..=usize::MAX, "min(a, b)"),
    Signature(Function::Fold(Binary::Max), 2..=usize::MAX, "max(a, b)"),
    Signature(Function::Clamp, 3..=3, "clamp(x, low, high)"),
    Signature(Function::Unary(Unary::Floor), 1..=1, "floor(x)"),
    Signature(Function::Unary(Unary::Ceil), 1..=1, "ceil(x)"),
    Signature(Function::Unary(Unary::Round), 1..=1, "round(x)"),
    Signature(Function::Unary(Unary::Abs), 1..=1, "abs(x)"),
    Signature(Function::Unary(Unary::Sqrt), 1..=1, "sqrt(x)"),
    Signature(Function::Fold(Binary::Pow), 2..=2, "pow(base, power)"),
    Signature(Function::If, 3..=3, "if(condition, a, b)"),
    Signature(Function::Pick, 2..=usize::MAX, "pick(i, a, b, ...)"),
];

impl Signature {
    fn name(&self) -> &'static str {
        self.2.split('(').next().unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    Condition,
}

/// A part of the formula that has been parsed.
struct Part {
    term: Term,
    /// `None` for a bare name, which is a variable or a flag according to its place.
    kind: Option<Kind>,
    bytes: Range<usize>,
}

struct Parser<'a> {
    quoted: &'a Quoted,
    wanted: Wanted,
    token: Token<'a>,
    /// Those of `token`.
    bytes: Range<usize>,
    /// Where the token before it ends.
    last_end: usize,
    depth: u32,
    mentions: Vec<Mention>,
}

type Parsed<T> = Result<T, Mistake>;

pub(super) fn parse(quoted: &Quoted, wanted: Wanted) -> Parsed<ParsedFormula> {
    let mut parser = Parser {
        quoted,
        wanted,
        token: Token::End,
        bytes: 0..0,
        last_end: 0,
        depth: 0,
        mentions: Vec::new(),
    };
    parser.advance()?;
    let part = parser.any()?;
    if !matches!(parser.token, Token::End) {
        return Err(parser.unexpected());
    }
    let kind = match wanted {
        Wanted::Number | Wanted::Amount => Kind::Number,
        Wanted::Condition => Kind::Condition,
    };
    let term = parser.typed(part, kind)?;
    if matches!(term, Term::Number(number) if !number.is_finite()) {
        let help = "look for a division by 0, or the root of a negative number";
        let bytes = 0..quoted.text.len();
        return Err(Mistake::new(bytes, "this comes to no finite number", help));
    }
    Ok(ParsedFormula {
        text: quoted.text.split_whitespace().collect::<Vec<_>>().join(" "),
        mentions: parser.mentions,
        term,
    })
}

/// For terms that hold only numbers.
struct NoValues;

impl Values for NoValues {
    fn input(&mut self, _: usize) -> f64 {
        f64::NAN
    }

    fn dice(&mut self, _: Dice) -> f64 {
        f64::NAN
    }
}

/// The number that `term` comes to if it holds only numbers, and otherwise `term`.
fn folded(term: Term) -> Term {
    let mut varies = false;
    term.walk(&mut |it| varies |= matches!(it, Term::Input(_) | Term::Dice(_)));
    match varies {
        true => term,
        false => Term::Number(term.value(&mut NoValues)),
    }
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Parsed<()> {
        self.last_end = self.bytes.end;
        (self.token, self.bytes) = tokens::next(&self.quoted.text, self.last_end)?;
        Ok(())
    }

    /// The part that runs from byte `start` to the last token taken.
    fn part(&self, start: usize, kind: Kind, term: Term) -> Part {
        Part {
            term: folded(term),
            kind: Some(kind),
            bytes: start..self.last_end,
        }
    }

    /// The term of a part that stands where `kind` is needed.
    fn typed(&mut self, part: Part, kind: Kind) -> Parsed<Term> {
        if let (None, Term::Input(index)) = (part.kind, &part.term) {
            self.mentions[*index].is_flag = kind == Kind::Condition;
        }
        let text = &self.quoted.text[part.bytes.clone()];
        match (part.kind, kind) {
            (Some(Kind::Condition), Kind::Number) => Err(Mistake::new(
                part.bytes,
                "this is a condition, and a number is needed",
                format!("write `if({text}, 1, 0)`"),
            )),
            (Some(Kind::Number), Kind::Condition) => Err(Mistake::new(
                part.bytes,
                "this is a number, and a condition is needed",
                format!("compare it, as in `{text} >= 1`"),
            )),
            _ => Ok(part.term),
        }
    }

    /// Parses one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limit::FORMULA_DEPTH {
            let message = format!("this passes the depth limit of {} in a formula", self.depth);
            let help = "set a part of it as a variable, in a `With`";
            return Err(Mistake::new(self.bytes.clone(), message, help));
        }
        self.depth += 1;
        self.advance()?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Operands of one `kind`, joined by any of `operators`.
    fn chain(
        &mut self,
        operators: &[Binary],
        kind: Kind,
        operand: fn(&mut Self) -> Parsed<Part>,
    ) -> Parsed<Part> {
        let first = operand(self)?;
        let start = first.bytes.start;
        let mut rest = Vec::new();
        while let Token::Operator(operator) = self.token
            && operators.contains(&operator)
        {
            self.advance()?;
            let next = operand(self)?;
            rest.push((operator, self.typed(next, kind)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let first = Box::new(self.typed(first, kind)?);
        Ok(self.part(start, kind, Term::Chain(first, rest.into())))
    }

    fn any(&mut self) -> Parsed<Part> {
        self.chain(&[Binary::Or], Kind::Condition, |parser| {
            parser.chain(&[Binary::And], Kind::Condition, Self::negation)
        })
    }

    fn negation(&mut self) -> Parsed<Part> {
        match self.token {
            Token::Not => self.prefixed(Unary::Not, Kind::Condition, Self::negation),
            _ => self.comparison(),
        }
    }

    fn prefixed(
        &mut self,
        operator: Unary,
        kind: Kind,
        operand: fn(&mut Self) -> Parsed<Part>,
    ) -> Parsed<Part> {
        let start = self.bytes.start;
        let inner = self.nested(operand)?;
        let inner = Box::new(self.typed(inner, kind)?);
        Ok(self.part(start, kind, Term::Unary(operator, inner)))
    }

    fn comparison(&mut self) -> Parsed<Part> {
        let left = self.sum()?;
        let Token::Operator(operator @ Binary::Compare(_)) = self.token else {
            return Ok(left);
        };
        self.advance()?;
        let right = self.sum()?;
        if let Token::Operator(Binary::Compare(_)) = self.token {
            let middle = &self.quoted.text[right.bytes];
            let help = format!("write `and {middle}` before it");
            let message = "a comparison has two sides, and this starts a third";
            return Err(Mistake::new(self.bytes.clone(), message, help));
        }
        let start = left.bytes.start;
        let left = Box::new(self.typed(left, Kind::Number)?);
        let right = self.typed(right, Kind::Number)?;
        let term = Term::Chain(left, [(operator, right)].into());
        Ok(self.part(start, Kind::Condition, term))
    }

    fn sum(&mut self) -> Parsed<Part> {
        self.chain(&[Binary::Add, Binary::Subtract], Kind::Number, |parser| {
            parser.chain(
                &[Binary::Multiply, Binary::Divide],
                Kind::Number,
                Self::value,
            )
        })
    }

    fn value(&mut self) -> Parsed<Part> {
        let bytes = self.bytes.clone();
        let term = match self.token {
            Token::Operator(Binary::Subtract) => {
                return self.prefixed(Unary::Negate, Kind::Number, Self::value);
            }
            Token::Operator(Binary::Add) => return self.nested(Self::value),
            Token::Open => {
                let inner = self.nested(Self::any)?;
                self.close(bytes.clone())?;
                let bytes = bytes.start..self.last_end;
                return Ok(Part { bytes, ..inner });
            }
            Token::Word(word) if self.quoted.text[bytes.end..].trim_start().starts_with('(') => {
                return self.call(word);
            }
            Token::Word(id) | Token::Id(id) => return self.name(id),
            Token::Number(number) => Term::Number(number),
            Token::Dice(dice) if self.wanted == Wanted::Amount => Term::Dice(dice),
            Token::Dice(dice) => {
                let help =
                    format!("roll it in `With({{\"roll\": \"{dice}\"}}, ...)`, and read `roll`");
                return Err(Mistake::new(
                    bytes,
                    "dice stand only in a whole amount",
                    help,
                ));
            }
            Token::Operator(_) | Token::Not | Token::Close | Token::Comma | Token::End => {
                let help = "write a number, a name or a bracket";
                return Err(Mistake::new(bytes, "a value is missing here", help));
            }
        };
        self.advance()?;
        Ok(self.part(bytes.start, Kind::Number, term))
    }

    fn name(&mut self, id: &str) -> Parsed<Part> {
        let bytes = self.bytes.clone();
        let mut words =
            self.quoted.text[bytes.start..].split(|c| c != '-' && !is_name_character(c));
        self.mentions.push(Mention {
            name: Name {
                id: Id::new(id),
                span: self.quoted.span(bytes.clone()),
            },
            is_flag: false,
            hyphenated: words.next().filter(|it| it.len() > id.len()).map(Id::new),
        });
        self.advance()?;
        Ok(Part {
            term: Term::Input(self.mentions.len() - 1),
            kind: None,
            bytes,
        })
    }

    /// Takes the bracket that closes the one at `open`.
    fn close(&mut self, open: Range<usize>) -> Parsed<()> {
        match self.token {
            Token::Close => self.advance(),
            Token::End => Err(Mistake::new(
                open,
                "this bracket is not closed",
                "add a `)`",
            )),
            _ => Err(self.unexpected()),
        }
    }

    /// The mistake for a token that follows a whole value.
    fn unexpected(&self) -> Mistake {
        let (message, help) = match self.token {
            Token::Close => ("this bracket closes nothing", "leave it out, or add a `(`"),
            Token::Comma => (
                "a comma stands only between a function's values",
                "write a decimal with a point, and thousands with no separator",
            ),
            _ => (
                "an operator is missing before this",
                "write one, such as `*` or `and`; an id with spaces goes between backticks",
            ),
        };
        Mistake::new(self.bytes.clone(), message, help)
    }

    fn call(&mut self, word: &str) -> Parsed<Part> {
        let name = self.bytes.clone();
        let signature = FUNCTIONS
            .iter()
            .find(|it| it.name().eq_ignore_ascii_case(word));
        let Some(Signature(function, counts, example)) = signature else {
            return Err(unknown_function(word, name));
        };
        self.advance()?;
        let open = self.bytes.clone();
        let mut values = Vec::new();
        while values.is_empty() || matches!(self.token, Token::Comma) {
            let is_test = values.is_empty() && matches!(function, Function::If);
            let part = self.nested(Self::any)?;
            values.push(self.typed(
                part,
                if is_test {
                    Kind::Condition
                } else {
                    Kind::Number
                },
            )?);
        }
        self.close(open)?;
        let bytes = name.start..self.last_end;
        if !counts.contains(&values.len()) {
            let message = format!("`{word}` has the wrong number of values: {}", values.len());
            return Err(Mistake::new(bytes, message, format!("write `{example}`")));
        }
        if let (Function::Clamp, [_, Term::Number(low), Term::Number(high)]) = (function, &*values)
            && low > high
        {
            let message = format!("the low end is {low}, above the high end of {high}");
            return Err(Mistake::new(bytes, message, format!("write `{example}`")));
        }
        let first = Box::new(values.remove(0));
        let rest = values.into_iter();
        let term = match *function {
            Function::Unary(operator) => Term::Unary(operator, first),
            Function::Fold(operator) => Term::Chain(first, rest.map(|it| (operator, it)).collect()),
            Function::Clamp => Term::Chain(
                first,
                [Binary::Max, Binary::Min].into_iter().zip(rest).collect(),
            ),
            // A condition that fails is 0, and so picks the first.
            Function::If => Term::Pick(first, rest.rev().collect()),
            Function::Pick => Term::Pick(first, rest.collect()),
        };
        Ok(self.part(bytes.start, Kind::Number, term))
    }
}

fn unknown_function(word: &str, bytes: Range<usize>) -> Mistake {
    let names = FUNCTIONS.each_ref().map(Signature::name);
    let help = match nearest(word, names) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "to multiply, write `*`; the functions are {}",
            names.join(", ")
        ),
    };
    Mistake::new(bytes, format!("unknown function `{word}`"), help)
}

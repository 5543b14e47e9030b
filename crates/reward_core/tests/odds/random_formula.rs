//! Random formulas, their text and their value. They share no code with the library.

use std::fmt::{self, Display};

use reward_core::Stream;

#[derive(Clone)]
pub enum Formula {
    Number(f64),
    Variable(&'static str),
    Flag(&'static str),
    /// How many dice, and their sides.
    Dice(usize, usize),
    /// An operator or a function, and its values.
    Call(&'static str, Vec<Self>),
}

/// Where a formula's variables, flags and dice come from.
pub trait World {
    fn variable(&mut self, name: &str) -> i64;
    fn flag(&mut self, name: &str) -> bool;
    /// From 1 to `sides`.
    fn die(&mut self, sides: usize) -> usize;
}

pub struct FormulaGrower<'a> {
    pub stream: &'a mut Stream,
    pub variables: &'a [&'static str],
    /// How many more terms may be dice.
    pub dice: u32,
}

impl FormulaGrower<'_> {
    fn any<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.stream.below(all.len() as u64) as usize]
    }

    /// A number that reads a variable, so that loading cannot judge it, held within two ends.
    pub fn within(&mut self, low: f64, high: f64) -> Formula {
        let variable = Formula::Variable(self.any(self.variables));
        let sum = Formula::Call(self.any(&["+", "-"]), vec![self.number(2), variable]);
        let ends = [low, high].map(Formula::Number);
        Formula::Call("clamp", [&[sum][..], &ends].concat())
    }

    fn number(&mut self, depth: u32) -> Formula {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.stream.below(5) {
                0 | 1 if self.dice > 0 => {
                    self.dice -= 1;
                    Formula::Dice(self.any(&[1, 1, 2]), self.any(&[2, 3]))
                }
                0..=2 => Formula::Variable(self.any(self.variables)),
                _ => Formula::Number(self.any(&[0.25, 0.5, 1.0, 2.0, 3.0])),
            };
        };
        let name = self.any(&[
            "+", "+", "-", "*", "/", "min", "max", "floor", "ceil", "round", "abs", "sqrt", "pow",
            "if", "pick", "sign",
        ]);
        let first = match name {
            "if" => self.condition(depth),
            "sqrt" => Formula::Call("abs", vec![self.number(depth)]),
            _ => self.number(depth),
        };
        let mut values = vec![first];
        match name {
            "/" | "pow" => values.push(Formula::Number(2.0)),
            "+" | "-" | "*" | "min" | "max" => values.push(self.number(depth)),
            "if" | "pick" => values.extend([self.number(depth), self.number(0)]),
            _ => {}
        }
        Formula::Call(name, values)
    }

    pub fn condition(&mut self, depth: u32) -> Formula {
        let inner = depth.saturating_sub(1);
        match self.stream.below(8) {
            0 => Formula::Flag(self.any(&["mage", "off"])),
            1 if depth > 0 => Formula::Call("not", vec![self.condition(inner)]),
            2 | 3 if depth > 0 => {
                let both = vec![self.condition(inner), self.condition(inner)];
                Formula::Call(self.any(&["and", "or"]), both)
            }
            _ => {
                let depth = self.any(&[0, depth]);
                let sides = vec![self.number(depth), self.number(0)];
                Formula::Call(self.any(&["<", "<=", "==", "!=", ">=", ">"]), sides)
            }
        }
    }
}

/// Rounds down as on paper, where the root of 2, squared, is 2.
pub fn floor(value: f64) -> f64 {
    (value + 1e-12).floor()
}

impl Formula {
    /// A condition is 1 or 0.
    pub fn value(&self, world: &mut impl World) -> f64 {
        let (name, values) = match self {
            Self::Number(number) => return *number,
            Self::Variable(name) => return world.variable(name) as f64,
            Self::Flag(name) => return world.flag(name).into(),
            Self::Dice(count, sides) => return (0..*count).map(|_| world.die(*sides) as f64).sum(),
            Self::Call(name, values) => (*name, values),
        };
        let values: Vec<_> = values.iter().map(|it| it.value(world)).collect();
        match (name, &values[..]) {
            ("+", [a, b]) => a + b,
            ("-", [a, b]) => a - b,
            ("*" | "and", [a, b]) => a * b,
            ("/", [a, b]) => a / b,
            ("min", [a, b]) => a.min(*b),
            ("max" | "or", [a, b]) => a.max(*b),
            ("pow", [a, _]) => a * a,
            ("clamp", [x, low, high]) => x.clamp(*low, *high),
            ("floor", [x]) => floor(*x),
            ("ceil", [x]) => -floor(-x),
            ("round", [x]) => floor(x.abs() + 0.5).copysign(*x),
            ("abs", [x]) => x.abs(),
            ("sqrt", [x]) => x.sqrt(),
            ("sign", [x]) => -x,
            ("not", [x]) => (*x == 0.0).into(),
            ("if", [1.0, a, _]) | ("if", [_, _, a]) => *a,
            ("pick", [index, a, b]) => *(if floor(*index) < 1.0 { a } else { b }),
            ("<", [a, b]) => (a < b).into(),
            ("<=", [a, b]) => (a <= b).into(),
            ("==", [a, b]) => (a == b).into(),
            ("!=", [a, b]) => (a != b).into(),
            (">=", [a, b]) => (a >= b).into(),
            (">", [a, b]) => (a > b).into(),
            _ => unreachable!("{self}"),
        }
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(0.25) => f.write_str("25%"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Variable(name) | Self::Flag(name) => f.write_str(name),
            Self::Dice(count, sides) => write!(f, "{count}d{sides}"),
            Self::Call("sign", x) => write!(f, "-{}", x[0]),
            Self::Call("not", x) => write!(f, "(not {})", x[0]),
            Self::Call(name, both)
                if !name.starts_with(char::is_alphabetic) || ["and", "or"].contains(name) =>
            {
                write!(f, "({} {name} {})", both[0], both[1])
            }
            Self::Call(name, values) => {
                let values: Vec<_> = values.iter().map(ToString::to_string).collect();
                write!(f, "{name}({})", values.join(", "))
            }
        }
    }
}

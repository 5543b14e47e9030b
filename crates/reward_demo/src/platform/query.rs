//! The options in a page's address: `?mode=abyss&inspector` is `--mode abyss --inspector`.

use clap::{CommandFactory, Parser};

use crate::options::Options;

/// A name that is no option is left out, since other sites add their own to links.
pub fn options(pairs: &[[String; 2]]) -> Result<Options, String> {
    let command = Options::command();
    let argument = |[name, value]: &[String; 2]| {
        let name = name.to_lowercase();
        let option = (command.get_arguments()).find(|it| it.get_long() == Some(&name))?;
        match (
            option.get_action().takes_values(),
            value.trim().to_lowercase(),
        ) {
            (true, value) => Some(format!("--{name}={value}")),
            (false, value) => (value != "0" && value != "false").then(|| format!("--{name}")),
        }
    };
    let arguments = std::iter::once(String::new()).chain(pairs.iter().filter_map(argument));
    Options::try_parse_from(arguments).map_err(|error| {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        cause.trim_start_matches("error: ").to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mode::Mode;

    fn of<const N: usize>(pairs: [[&str; 2]; N]) -> Result<Options, String> {
        options(&pairs.map(|pair| pair.map(String::from)))
    }

    #[test]
    fn an_address_has_values_and_switches_in_any_case_and_names_of_other_sites() {
        let pairs = [
            ["Mode", "Gauntlet"],
            ["seed", "7"],
            ["inspector", ""],
            ["mute", "0"],
            ["ref", "x"],
        ];
        let options = of(pairs).unwrap();
        assert_eq!((options.mode, options.seed), (Mode::Gauntlet, Some(7)));
        assert!(options.inspector && !options.mute);
    }

    #[test]
    fn a_wrong_value_is_named_with_the_right_ones() {
        let problem = of([["mode", "castle"]]).unwrap_err();
        assert!(
            problem.starts_with("invalid value 'castle'") && problem.ends_with("abyss]"),
            "{problem}"
        );
    }
}

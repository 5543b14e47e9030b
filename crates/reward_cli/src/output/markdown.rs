//! Text that stays text in Markdown.

/// Escapes all that could start markup, a link, HTML, an emoji or a mention, or end a table's cell.
/// The text must have no line breaks.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    let mut before = ' ';
    while let Some(c) = chars.next() {
        let is_in_word =
            before.is_alphanumeric() && chars.peek().is_some_and(|it| it.is_alphanumeric());
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '_' if is_in_word => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' | '@' | ':' | '{' => {
                safe.extend(['\\', c]);
            }
            _ => safe.push(c),
        }
        before = c;
    }
    safe
}

//! Turns the line numbers in a shader's log into those of the file that holds the shader.

use itertools::Itertools;

/// `log`, with each message that names a line of `shader` starting with its line in `file`.
pub fn with_file_lines(log: &str, shader: &str, file: &str) -> String {
    let (shader, file) = (shader.lines().map(str::trim).collect_vec(), file.lines().collect_vec());
    let rewrite = |message: &str| {
        let (number, rest) = split_place(message)?;
        Some(format!("line {}: {rest}", line_in_file(number.checked_sub(1)?, &shader, &file)? + 1))
    };
    log.lines().map(|message| rewrite(message).unwrap_or_else(|| message.into())).join("\n")
}

/// A message starts with `0:3(12):` from Mesa, `0(3) :` from NVIDIA, and `ERROR: 0:3:` from others.
fn split_place(message: &str) -> Option<(usize, &str)> {
    let place =
        message.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (digits, rest) = place.split_at(place.find(|letter: char| !letter.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest.split_once(':')?.1.trim()))
}

/// Of the file's lines that hold the shader's line, the one with most of its neighbours around it.
fn line_in_file(at: usize, shader: &[&str], file: &[&str]) -> Option<usize> {
    let text = shader.get(at).filter(|text| !text.is_empty())?;
    let neighbours = |&line: &usize| {
        let is_there = |(other, text): &(usize, &&str)| {
            let beside = (line + other).checked_sub(at).and_then(|it| file.get(it));
            beside.into_iter().chain([&file[line]]).any(|it| it.contains(*text))
        };
        shader.iter().enumerate().filter(is_there).count()
    };
    file.iter().positions(|line| line.contains(text)).rev().max_by_key(neighbours)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drivers_message_gets_the_files_line() {
        let file = "a = \"in vec3 x;\\n\"\n\"void main() {\\n\"\nb = \"out vec4 y;\\n\"\n\"void main() {\\n\"";
        for message in ["0:2(7): oops", "0(2) : oops", "ERROR: 0:2: oops"] {
            let log = with_file_lines(message, "out vec4 y;\n  void main() {", file);
            assert_eq!(log, "line 4: oops");
        }
        assert_eq!(with_file_lines("0:9(1): oops", "x", file), "0:9(1): oops");
    }
}

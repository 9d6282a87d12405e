//! Number formatting for prose.

/// Formats `number` with thousands separators if it has at least five digits.
pub fn format_grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(if number < 10_000 { 4 } else { 3 }).rev();
    groups.map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// Formats a count with its noun, such as "1 value" or "12,009 values".
pub fn format_count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", format_grouped(number), if number == 1 { "" } else { "s" })
}

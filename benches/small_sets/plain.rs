//! The baseline: a plain mex loop that writes the six no-pass columns of `analyze --csv`.

use std::io::{self, BufRead, BufWriter, Write};

/// Reads a set from each line of stdin. Its moves ascend, and are fewer than 64.
pub fn run() -> io::Result<()> {
    let (mut input, mut out) =
        (io::stdin().lock(), BufWriter::with_capacity(1 << 16, io::stdout()));
    let (mut line, mut moves, mut values) = (String::new(), Vec::new(), Vec::new());
    while input.read_line(&mut line)? > 0 {
        moves.clear();
        moves.extend(line.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap()));
        line.clear();
        let (preperiod, period) = find_cycle(&moves, &mut values);
        let is_same_outcome = |x: usize, y: usize| (values[x] == 0) == (values[y] == 0);
        let outcome_period = (1..=period)
            .filter(|&divisor| period.is_multiple_of(divisor))
            .find(|&d| (preperiod..preperiod + period - d).all(|x| is_same_outcome(x, x + d)))
            .unwrap();
        let outcome_preperiod =
            (0..preperiod).rfind(|&x| !is_same_outcome(x, x + outcome_period)).map_or(0, |x| x + 1);
        write!(out, "{preperiod},{period},{outcome_preperiod},{outcome_period},")?;
        let is_mismatch = |&x: &usize| {
            values[x] != compute_mex(moves.iter().fold(0, |seen, s| seen | 1 << values[x + s]))
        };
        let mut mismatches = (0..preperiod).filter(is_mismatch);
        match (mismatches.next(), (preperiod..preperiod + period).find(is_mismatch)) {
            (first, Some(recurring)) => writeln!(out, "inf,{}", first.unwrap_or(recurring))?,
            (Some(first), None) => writeln!(out, "{},{first}", 1 + mismatches.count())?,
            (None, None) => writeln!(out, "0,")?,
        }
    }
    out.flush()
}

/// Doubles `values` until its last max S cells occur earlier. Returns the pre-period and period.
fn find_cycle(moves: &[usize], values: &mut Vec<u8>) -> (usize, usize) {
    let max_move = moves[moves.len() - 1];
    let mut length = 4 * max_move;
    values.clear();
    loop {
        for x in values.len()..length {
            let options = moves.iter().take_while(|&&s| s <= x);
            values.push(compute_mex(options.fold(0, |seen, s| seen | 1 << values[x - s])));
        }
        let start = length - max_move;
        let is_period = |&p: &usize| (start..length).all(|x| values[x] == values[x - p]);
        if let Some(period) = (1..=start).find(is_period) {
            let last_difference = (0..start - period).rfind(|&x| values[x] != values[x + period]);
            return (last_difference.map_or(0, |x| x + 1), period);
        }
        length *= 2;
    }
}

fn compute_mex(seen: u64) -> u8 {
    seen.trailing_ones() as u8
}

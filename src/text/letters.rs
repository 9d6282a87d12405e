//! The letters that can be parameters, and the LaTeX commands of the non-ASCII ones.

/// Excludes Greek capitals that look like Latin ones, and the operators Σ and Π.
#[rustfmt::skip]
const LETTER_COMMANDS: [(char, &str); 35] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "varepsilon"),
    ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"), ('θ', "theta"), ('θ', "vartheta"), ('ι', "iota"),
    ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"), ('π', "pi"),
    ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "varphi"), ('φ', "phi"),
    ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"),
    ('Λ', "Lambda"), ('Ξ', "Xi"), ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"), ('ℓ', "ell"),
];

/// Whether `letter` can be a parameter: a Latin or Greek letter, or ℓ.
pub(crate) fn is_parameter_letter(letter: char) -> bool {
    letter.is_ascii_alphabetic() || find_command(letter).is_some()
}

/// The letter that the LaTeX `command` prints, such as δ for `delta`.
pub(crate) fn find_letter(command: &str) -> Option<char> {
    LETTER_COMMANDS.iter().find(|entry| entry.1 == command).map(|entry| entry.0)
}

/// The LaTeX command that prints `letter`, without its backslash.
pub(super) fn find_command(letter: char) -> Option<&'static str> {
    LETTER_COMMANDS.iter().find(|entry| entry.0 == letter).map(|entry| entry.1)
}

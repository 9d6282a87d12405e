//! Parses the conditions after a set.
//!
//! ```text
//! conditions = clause {("," | ";" | "and") clause}
//! clause     = letter                          takes the predicate of the next clause: a, b ≥ 1
//!            | {property} [relation] {property}
//! relation   = sum {("<" | "≤" | "=" | "≠" | "≥" | ">") sum}
//!            | sum ("≡" | "≢" | "=" | "≠") sum "mod" sum
//!            | sum ("mod" | "%") sum ("=" | "≠") number
//!            | "gcd" "(" sum {"," sum} ")" comparison sum
//!            | sum "∈" ("ℕ" | "ℤ")
//! property   = "odd" | "even" | "positive" | "integer" | "coprime"
//! ```

use super::tokens::{
    could_start_with_move, find_only_parameter, is_integer_domain, is_introduction, is_parameter,
    is_property, is_relation, is_shared_interval, is_word, split_modulus, split_outside_brackets,
    strip_brackets, strip_qualifiers,
};
use crate::game::family::NotationError;
use crate::game::family::condition::{Condition, Predicate, Relation};
use crate::game::family::expression::Expression;
use crate::game::notation::grammar::{PARAMETER_VALUE_MESSAGE, parse_expression};
use crate::game::notation::lexer::{Token, TokenKind};
use crate::game::notation::list;
use std::iter;

const UNSUPPORTED_CONDITION_MESSAGE: &str = "this condition is not understood: write comparisons such as \
    a < b ≤ 2a, n odd, n even, n ≡ 1 (mod 3) or gcd(a, b) = 1, joined by commas";

pub type ParseResult<T> = Result<T, NotationError>;

fn create_error(tokens: &[Token], message: impl ToString) -> NotationError {
    NotationError::new(message, tokens[0].span.start..tokens[tokens.len() - 1].span.end)
}

fn create_unsupported_error(tokens: &[Token]) -> NotationError {
    create_error(tokens, UNSUPPORTED_CONDITION_MESSAGE)
}

fn is_constant(predicate: &Predicate) -> bool {
    Condition(predicate.clone()).parameters().next().is_none()
}

/// A relation, split at the relation symbols outside its brackets.
struct RelationTokens<'a> {
    tokens: &'a [Token],
    operands: Vec<&'a [Token]>,
    /// `symbols[i]` is between `operands[i]` and `operands[i + 1]`.
    symbols: Vec<char>,
    /// Replaces the first operand, which must then be a single parameter.
    subject: Option<&'a Expression>,
}

impl<'a> RelationTokens<'a> {
    fn new(tokens: &'a [Token], subject: Option<&'a Expression>) -> Self {
        let symbols = tokens.iter().filter_map(|token| match token.kind {
            TokenKind::Symbol(symbol) if token.depth == tokens[0].depth && is_relation(token) => {
                Some(symbol)
            }
            _ => None,
        });
        let operands = split_outside_brackets(tokens, is_relation);
        Self { tokens, operands, symbols: symbols.collect(), subject }
    }

    fn create_error(&self) -> NotationError {
        create_unsupported_error(self.tokens)
    }
}

pub struct ConditionParser<'a> {
    pub text: &'a str,
    pub set: &'a [Token],
    /// Whether the set ends with its closing bracket. Otherwise a clause could be another move.
    pub is_closed: bool,
}

impl ConditionParser<'_> {
    pub fn parse_conditions(&self, tokens: &[Token]) -> ParseResult<Vec<Condition>> {
        let is_or = |token: &&Token| {
            token.kind == TokenKind::Conjunction && self.text[token.span.clone()].contains("or")
        };
        if let Some(or) = tokens.iter().find(is_or) {
            return Err(
                or.create_error("conditions cannot be joined by \"or\": all of them must hold")
            );
        }
        let start = tokens
            .iter()
            .take_while(|token| token.is_separator() || is_introduction(token))
            .count();
        let clauses = split_outside_brackets(strip_brackets(&tokens[start..]), |token| {
            token.is_separator() || token.kind == TokenKind::Conjunction
        });
        let (mut conditions, mut subjects) = (Vec::new(), Vec::new());
        let mut previous: &[Token] = &[];
        // ", and" leaves an empty clause.
        for clause in clauses.into_iter().filter(|clause| !clause.is_empty()) {
            if is_parameter(clause) && (self.is_closed || self.is_move(clause)) {
                subjects.push(self.parse_operand(clause, clause)?);
                continue;
            }
            let separator_text =
                previous.last().map(|last| &self.text[last.span.end..clause[0].span.start]);
            if separator_text.is_some_and(|text| text.trim() == ",")
                && is_shared_interval(previous, clause)
            {
                let message = "this may bound one letter or both: write 1 ≤ a ≤ 5 and 1 ≤ b ≤ 5, \
                    or a ≥ 1 and b ≤ 5";
                return Err(create_error(&[previous, clause].concat(), message));
            }
            let is_unmarked = !self.is_closed && previous.is_empty() && start == 1;
            if is_unmarked && !is_introduction(&tokens[0]) && could_start_with_move(clause) {
                return Err(create_unsupported_error(clause));
            }
            conditions.extend(self.parse_clause(clause, std::mem::take(&mut subjects))?);
            previous = clause;
        }
        match subjects.is_empty() && !previous.is_empty() {
            true => Ok(conditions.into_iter().map(Condition).collect()),
            false => Err(create_unsupported_error(tokens)),
        }
    }

    /// Whether the set already lists the parameter `letter` as a move, so that it cannot be meant
    /// as an additional move.
    fn is_move(&self, letter: &[Token]) -> bool {
        self.set
            .split(Token::is_separator)
            .any(|segment| is_parameter(segment) && segment[0].kind == letter[0].kind)
    }

    /// Parses `clause`. Predicates on its subject also apply to `subjects`, the parameters listed
    /// before it, as `a` is in `a, b ≥ 1`.
    fn parse_clause(
        &self,
        clause: &[Token],
        mut subjects: Vec<Expression>,
    ) -> ParseResult<Vec<Predicate>> {
        let statement = self.strip_copula(strip_qualifiers(clause));
        let has_relation = statement.iter().any(is_relation);
        let properties = Vec::from_iter(clause.iter().filter(|token| is_property(token)));
        if !has_relation && properties.is_empty() {
            return Err(create_unsupported_error(clause));
        }
        let mut predicates = Vec::new();
        if has_relation {
            for subject in iter::once(None).chain(subjects.iter().map(Some)) {
                predicates.extend(self.parse_relation(&RelationTokens::new(statement, subject))?);
            }
        }
        if !properties.is_empty() {
            let subject =
                if has_relation { find_only_parameter(statement) } else { Some(statement) };
            let subject = subject.ok_or_else(|| create_unsupported_error(clause))?;
            subjects.push(self.parse_operand(subject, clause)?);
        }
        for property in properties {
            predicates.extend(apply_property(property, &subjects)?);
        }
        if predicates.iter().any(is_constant) {
            return Err(create_error(clause, "this condition has no letter"));
        }
        Ok(predicates)
    }

    /// `tokens` without a trailing "is" or "are". The lexer reads "is" as two letters.
    fn strip_copula<'a>(&self, tokens: &'a [Token]) -> &'a [Token] {
        match tokens {
            [subject @ .., copula] if is_word(copula, &["is", "are"]) => subject,
            [subject @ .., i, s]
                if i.follows_space && &self.text[i.span.start..s.span.end] == "is" =>
            {
                subject
            }
            _ => tokens,
        }
    }

    /// Dispatches on the alternatives of `relation` in the module's grammar.
    fn parse_relation(&self, relation: &RelationTokens) -> ParseResult<Vec<Predicate>> {
        let (&[left, right], &[symbol]) = (&relation.operands[..], &relation.symbols[..]) else {
            return self.parse_comparisons(relation);
        };
        if symbol == '∈' {
            return self.check_membership(relation, right).map(|()| Vec::new());
        }
        let predicate = if let Some(right) = split_modulus(right)
            && "≡≢=≠".contains(symbol)
        {
            self.parse_congruence(relation, symbol, right)
        } else if let Some(left) = split_modulus(left)
            && relation.subject.is_none()
        {
            self.parse_remainder(relation, left, symbol, right)
        } else if let [name, arguments @ ..] = left
            && is_word(name, &["gcd"])
            && relation.subject.is_none()
        {
            self.parse_gcd(relation, arguments, symbol, right)
        } else {
            return self.parse_comparisons(relation);
        };
        Ok(vec![predicate?])
    }

    /// Accepts `n ∈ ℕ` and `n ∈ ℤ`, which always hold and so need no predicate.
    fn check_membership(&self, relation: &RelationTokens, domain: &[Token]) -> ParseResult<()> {
        self.parse_first_operand(relation)?;
        if is_integer_domain(domain) { Ok(()) } else { Err(relation.create_error()) }
    }

    /// Parses `n ≡ 1 (mod 3)`.
    fn parse_congruence(
        &self,
        relation: &RelationTokens,
        symbol: char,
        (right, modulus): (&[Token], &[Token]),
    ) -> ParseResult<Predicate> {
        Ok(Predicate::Congruence {
            left: self.parse_first_operand(relation)?,
            right: self.parse_operand(right, relation.tokens)?,
            modulus: self.parse_operand(modulus, relation.tokens)?,
            is_negated: "≢≠".contains(symbol),
        })
    }

    /// Parses `n % 3 = 1` as a congruence, which is equivalent only if `right < modulus`.
    fn parse_remainder(
        &self,
        relation: &RelationTokens,
        (left, modulus): (&[Token], &[Token]),
        symbol: char,
        right: &[Token],
    ) -> ParseResult<Predicate> {
        let parse = |operand| self.parse_operand(operand, relation.tokens);
        let (left, right, modulus) = (parse(left)?, parse(right)?, parse(modulus)?);
        let is_remainder = matches!(
            (&left, &right, &modulus),
            (Expression::Parameter(_), Expression::Number(r), Expression::Number(m)) if r < m
        );
        if !is_remainder || !"=≠".contains(symbol) {
            return Err(relation.create_error());
        }
        Ok(Predicate::Congruence { left, right, modulus, is_negated: symbol == '≠' })
    }

    /// Parses `gcd(a, b) = 1`. `arguments` includes its brackets.
    fn parse_gcd(
        &self,
        relation: &RelationTokens,
        arguments: &[Token],
        symbol: char,
        right: &[Token],
    ) -> ParseResult<Predicate> {
        let parse = |operand| self.parse_operand(operand, relation.tokens);
        let arguments = split_outside_brackets(strip_brackets(arguments), Token::is_separator);
        Ok(Predicate::Gcd {
            operands: arguments.into_iter().map(parse).collect::<ParseResult<_>>()?,
            relation: Relation::from_symbol(symbol).ok_or_else(|| relation.create_error())?,
            right: parse(right)?,
        })
    }

    /// Parses a chain such as `a < b ≤ 2a` into one comparison per symbol.
    fn parse_comparisons(&self, chain: &RelationTokens) -> ParseResult<Vec<Predicate>> {
        let mut predicates = Vec::new();
        let mut left = self.parse_first_operand(chain)?;
        for (&symbol, &operand) in chain.symbols.iter().zip(&chain.operands[1..]) {
            let relation = Relation::from_symbol(symbol).ok_or_else(|| chain.create_error())?;
            let right = self.parse_operand(operand, chain.tokens)?;
            if let (Expression::Parameter(_), '=', Expression::Number(_)) = (&left, symbol, &right)
            {
                let equals = chain.tokens.iter().find(|token| **token == '=');
                return Err(equals
                    .unwrap_or(&chain.tokens[0])
                    .create_error(PARAMETER_VALUE_MESSAGE));
            }
            let left = std::mem::replace(&mut left, right.clone());
            predicates.push(Predicate::Comparison { left, relation, right });
        }
        if predicates.is_empty() { Err(chain.create_error()) } else { Ok(predicates) }
    }

    fn parse_first_operand(&self, relation: &RelationTokens) -> ParseResult<Expression> {
        match relation.subject {
            Some(subject) if is_parameter(relation.operands[0]) => Ok(subject.clone()),
            Some(_) => Err(relation.create_error()),
            None => self.parse_operand(relation.operands[0], relation.tokens),
        }
    }

    /// Parses an expression in the set's parameters. A syntax error spans the whole `clause`.
    fn parse_operand(&self, tokens: &[Token], clause: &[Token]) -> ParseResult<Expression> {
        let operand = parse_expression(tokens).map_err(|_| create_unsupported_error(clause))?;
        for token in tokens {
            if let TokenKind::Letter(letter) = token.kind
                && !list::extract_body(self.set).iter().any(|other| other.kind == token.kind)
            {
                return Err(token.create_error(format!(
                    "the condition has the letter {letter}, which the set lacks; to let a letter \
                     run, list the moves, as in {{2, 4, ..., 2n}}"
                )));
            }
        }
        Ok(operand)
    }
}

/// The predicates that `property`, a word such as "odd", states about `subjects`.
fn apply_property(property: &Token, subjects: &[Expression]) -> ParseResult<Vec<Predicate>> {
    let TokenKind::Word(word) = &property.kind else {
        unreachable!("a property token must be a word")
    };
    let operands = subjects.iter().cloned();
    Ok(match word.as_str() {
        "odd" | "even" => {
            operands.map(|operand| Predicate::Parity { operand, is_odd: word == "odd" }).collect()
        }
        "positive" => {
            let (relation, zero) = (Relation::Greater, Expression::Number(0));
            operands
                .map(|left| Predicate::Comparison { left, relation, right: zero.clone() })
                .collect()
        }
        // For three parameters, "coprime" may mean pairwise or setwise.
        "coprime" if subjects.len() == 2 => {
            let (relation, right) = (Relation::Equal, Expression::Number(1));
            vec![Predicate::Gcd { operands: operands.collect(), relation, right }]
        }
        // Every parameter is an integer.
        "integer" | "integers"
            if subjects.iter().all(|subject| matches!(subject, Expression::Parameter(_))) =>
        {
            Vec::new()
        }
        _ => return Err(property.create_error(UNSUPPORTED_CONDITION_MESSAGE)),
    })
}

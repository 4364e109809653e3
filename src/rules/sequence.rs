//! A rule's `sequence`, ready to run.

use super::Fault;
use super::pattern::Pattern;
use super::spec::{self, By};
use crate::model::parse_age;

pub struct Sequence {
    pub by: By,
    /// Seconds.
    pub within: i64,
    pub steps: Vec<Pattern>,
    /// The last step must not follow.
    pub ends_in_absence: bool,
}

impl Sequence {
    /// `literals` has those of each step, where they are known already.
    pub fn new(spec: &spec::Sequence, literals: Vec<Option<Vec<String>>>) -> Sequence {
        let mut literals = literals.into_iter();
        Sequence {
            by: spec.by,
            within: parse_age(&spec.within).unwrap_or(0),
            steps: spec.steps.iter().map(|step| Pattern::new(step.into(), literals.next().flatten())).collect(),
            ends_in_absence: spec.steps.last().is_some_and(|step| step.absent),
        }
    }

    pub fn validate(&mut self, spec: &spec::Sequence) -> Result<(), Fault> {
        const STEPS: &str = "sequence.steps";
        if self.within <= 0 {
            return Err(("sequence.within", format!("`{}` is not a time: write it as 90s, 2m or 1h", spec.within)));
        }
        if self.steps.len() < 2 {
            return Err((STEPS, "a sequence has two steps or more; for one, use `match`".into()));
        }
        if spec.steps[..spec.steps.len() - 1].iter().any(|step| step.absent) {
            return Err((STEPS, "only the last step may be `absent`".into()));
        }
        for (step, number) in self.steps.iter_mut().zip(1..) {
            step.validate().map_err(|(key, problem)| (STEPS, format!("step {number}, `{key}`: {problem}")))?;
            if step.sources.iter().any(|source| source.path().is_some()) {
                return Err((STEPS, format!("step {number}: a field has no time; ask about it in `when`")));
            }
        }
        for name in self.steps.iter().flat_map(Pattern::capture_names) {
            let count = self.steps_naming(name);
            if 1 < count && count < self.steps.len() {
                return Err((STEPS, format!("the capture `{name}` must be in one step, or in every step")));
            }
        }
        Ok(())
    }

    fn steps_naming(&self, name: &str) -> usize {
        self.steps.iter().filter(|step| step.capture_names().any(|own| own == name)).count()
    }

    /// The steps that must occur.
    pub fn present_steps(&self) -> &[Pattern] {
        &self.steps[..self.steps.len() - usize::from(self.ends_in_absence)]
    }

    /// For each step, the indexes of the groups that all steps name, in the order of those names.
    pub fn shared_groups(&self) -> Vec<Vec<usize>> {
        let of_step = |step: &Pattern| {
            let mut shared: Vec<_> =
                step.named_groups().iter().filter(|(_, name)| self.steps_naming(name) > 1).collect();
            shared.sort_by_key(|(_, name)| name);
            shared.into_iter().map(|(index, _)| *index).collect()
        };
        self.steps.iter().map(of_step).collect()
    }
}

//! Where a reader stands in a text that may be a terminal's transcript. It outlasts each stretch of that text.

use super::command::Command;
use crate::model::{Kind, LogOwner};

#[derive(Clone, Default)]
pub struct Transcript {
    /// The last command, whose output this is.
    pub(super) command: Command,
    /// The line on which it stands.
    pub(super) command_line: usize,
    /// The cluster that the shell was last switched to.
    context: Option<String>,
    /// That command had a CI system's time stamp.
    pub(super) stamped: bool,
    /// Lines of a log have come since the last command, fence or structure.
    pub(super) log_started: bool,
    pub(super) in_fence: bool,
    /// The line above is no line of a log.
    pub(super) set_apart: bool,
    /// Those of the first items of a long list, until its end shows whether it is whole.
    pub(super) kinds_read_ahead: Vec<Kind>,
    /// From a runtime's list of containers: the id of each, and whose it is.
    pub(super) containers: Vec<(String, LogOwner)>,
}

impl Transcript {
    pub(super) fn run(&mut self, mut command: Command, stamped: bool) {
        if command.switches_to.is_some() {
            self.context = command.switches_to.take();
        }
        command.context = command.context.or(self.context.clone());
        self.command = command;
        self.stamped = stamped;
        self.end_output();
    }

    /// A command may stand in one fence and its output in the next. So a fence ends a log only once it has begun.
    pub(super) fn pass_fence(&mut self) {
        self.in_fence = !self.in_fence;
        if self.log_started {
            self.command.log = None;
        }
        self.end_output();
    }

    pub(super) fn end_output(&mut self) {
        self.log_started = false;
        self.set_apart = true;
    }

    /// Whether the line above is a log's, and no command has asked for objects.
    pub(super) fn is_within_a_log(&self) -> bool {
        self.log_started && !self.set_apart && !self.command.gets
    }

    /// Notes that lines of a log go by, and returns their owner if a command named one.
    pub fn pass_log(&mut self) -> Option<&LogOwner> {
        self.log_started = true;
        self.set_apart = false;
        self.command.log.as_ref()
    }
}

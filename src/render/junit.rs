//! JUnit XML: an active incident is a failure, and an unread file is an error.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::evidence;
use crate::model::{Evidence, GapKind, Severity};
use crate::report::Report;

fn citation(item: &Evidence) -> String {
    let voice = if item.quoted { "" } else { ", in short" };
    format!("{}:{}{}{voice}: {}", item.file, item.line, evidence::aside(item), item.text)
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut suite = TestSuite::new("kubopsy");
    for incident in &report.incidents {
        let mut status = TestCaseStatus::success();
        if incident.is_alarm(Severity::Warning) {
            let evidence = incident.evidence.iter().map(citation);
            let description: Vec<String> = evidence.chain(incident.remedy.iter().map(ToString::to_string)).collect();
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status
                .set_message(&*incident.title)
                .set_type(incident.severity.name())
                .set_description(description.join("\n"));
        }
        let mut case = TestCase::new(incident.subject.to_string(), status);
        case.set_classname(&*incident.rule);
        suite.add_test_case(case);
    }
    for gap in report.gaps.iter().filter(|gap| gap.kind != GapKind::Missing) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(&*gap.reason);
        suite.add_test_case(TestCase::new(format!("read {}", gap.file.as_deref().unwrap_or_default()), status));
    }
    // Many CI systems take an empty suite for a broken run.
    if suite.test_cases.is_empty() {
        suite.add_test_case(TestCase::new("no incidents", TestCaseStatus::success()));
    }
    let mut junit = quick_junit::Report::new("kubopsy");
    junit.add_test_suite(suite);
    out.write_all(junit.to_string().map_err(io::Error::other)?.as_bytes())
}

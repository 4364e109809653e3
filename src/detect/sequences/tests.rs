use proptest::collection::vec;

use crate::properties::check;
use crate::report::Report;
use crate::{Input, Options, RuleSet};

fn analyze(sequence: &str, dump: &str) -> Report {
    analyze_with(sequence, dump, &Options::default())
}

fn analyze_with(sequence: &str, dump: &str, options: &Options) -> Report {
    let spec = serde_yaml::from_str(&format!("{{id: mine, title: T, severity: error, sequence: {sequence}}}")).unwrap();
    let input = Input::Bytes { name: "example".into(), bytes: dump.as_bytes().into() };
    crate::analyze(&[input], &RuleSet::of(vec![spec]).unwrap(), options).unwrap()
}

fn count(sequence: &str, dump: &str) -> u64 {
    analyze(sequence, dump).findings.iter().map(|finding| finding.count).sum()
}

fn at(second: usize) -> String {
    format!("2026-03-04T10:{:02}:{:02}Z", second / 60, second % 60)
}

fn log(pod: &str, lines: &[(usize, &str)]) -> String {
    let lines: String = lines.iter().map(|(second, text)| format!("{} INFO {text}\n", at(*second))).collect();
    format!("$ kubectl logs {pod}\n{lines}")
}

fn event(reason: &str, first: usize, last: usize, count: u64) -> String {
    let (first, last) = (at(first), at(last));
    let about = r#""involvedObject": {"kind": "Pod", "name": "web"}"#;
    format!(
        r#"{{"kind": "Event", "metadata": {{"name": "{reason}"}}, {about}, "reason": "{reason}", "count": {count}, "firstTimestamp": "{first}", "lastTimestamp": "{last}"}}"#
    ) + "\n"
}

const THEN: &str = "{by: cluster, within: 10s, steps: [{in: log, regex: opened}, {in: [log, event], regex: closed}]}";
const THEN_NOT: &str =
    "{by: pod, within: 10s, steps: [{in: log, regex: opened}, {in: [log, event], regex: closed, absent: true}]}";

#[test]
fn the_count_is_that_of_trying_every_pair_of_lines() {
    let steps = |last| {
        format!(
            r"{{by: pod, within: 5s, steps: [{{in: log, regex: 'a(?P<id>\d)'}}, {{in: log, regex: 'b(?P<id>\d)'}}{last}]}}"
        )
    };
    check(150, vec((0..4usize, 0..3usize, 0..3u8), 1..60), |lines| {
        let mut time = 0;
        let mut timed = Vec::new();
        for (gap, letter, id) in lines {
            time += gap;
            timed.push((time, ['a', 'b', 'c'][letter], id));
        }
        let texts: Vec<String> = timed.iter().map(|(_, letter, id)| format!("{letter}{id}")).collect();
        let dump =
            log("web", &timed.iter().zip(&texts).map(|(line, text)| (line.0, text.as_str())).collect::<Vec<_>>());
        let follows = |i: usize, j: usize| i < j && timed[i].2 == timed[j].2 && timed[j].0 - timed[i].0 <= 5;
        let of = |letter| (0..timed.len()).filter(|at| timed[*at].1 == letter).collect::<Vec<_>>();
        let second: Vec<usize> = of('b').into_iter().filter(|j| of('a').iter().any(|i| follows(*i, *j))).collect();
        let third = of('c').into_iter().filter(|k| second.iter().any(|j| follows(*j, *k))).count();
        let alone =
            second.iter().filter(|j| timed[**j].0 + 5 <= time && !of('c').iter().any(|k| follows(**j, *k))).count();
        assert_eq!(count(&steps(""), &dump), second.len() as u64);
        assert_eq!(count(&steps(r", {in: log, regex: 'c(?P<id>\d)'}"), &dump), third as u64);
        assert_eq!(count(&steps(r", {in: log, regex: 'c(?P<id>\d)', absent: true}"), &dump), alone as u64);
    });
}

#[test]
fn a_line_does_not_follow_itself() {
    let twice = "{by: pod, within: 1m, steps: [{in: log, regex: opened}, {in: log, regex: opened}]}";
    assert_eq!(count(twice, &log("web", &[(0, "opened")])), 0);
    assert_eq!(count(twice, &log("web", &[(0, "opened"), (0, "opened")])), 1);
}

#[test]
fn within_one_second_only_one_log_knows_the_order() {
    assert_eq!(count(THEN, &log("web", &[(3, "closed"), (3, "opened")])), 0);
    for (first, second) in [("a", "b"), ("b", "a")] {
        assert_eq!(count(THEN, &(log(first, &[(3, "opened")]) + &log(second, &[(3, "closed")]))), 1);
    }
    let exact = log("a", &[(3, "opened")]).replace('Z', ".9Z") + &log("b", &[(3, "closed")]).replace('Z', ".2Z");
    assert_eq!(count(THEN, &exact), 0);
}

#[test]
fn nothing_is_absent_before_its_time_has_run_out() {
    assert_eq!(count(THEN_NOT, &log("web", &[(0, "opened"), (9, "idle")])), 0);
    assert_eq!(count(THEN_NOT, &log("web", &[(0, "opened"), (10, "idle")])), 1);
}

#[test]
fn an_event_that_repeated_may_have_come_at_any_time_between() {
    let opened = log("web", &[(30, "opened"), (90, "idle")]);
    assert_eq!(count(THEN_NOT, &(event("closed", 0, 60, 2) + &opened)), 1);
    assert_eq!(count(THEN_NOT, &(event("closed", 0, 60, 5) + &opened)), 0);
    assert_eq!(count(THEN, &(event("closed", 0, 35, 5) + &opened)), 1);
}

#[test]
fn no_event_is_absent_from_a_dump_without_events() {
    let opened = log("web", &[(0, "opened"), (60, "idle")]);
    let no_event = THEN_NOT.replace("[log, event]", "event");
    assert_eq!((count(&no_event, &opened), count(&no_event, &(event("other", 0, 0, 1) + &opened))), (0, 1));
}

#[test]
fn lines_with_no_time_are_told() {
    let report = analyze(THEN, "$ kubectl logs web\nopened\nclosed\n");
    assert!(report.findings.is_empty() && report.mistakes[0].contains("2 matching lines with no time"));
}

const EVENT_TABLE: &str = "LAST SEEN   TYPE     REASON   OBJECT    MESSAGE\n\
    9m          Normal   Opened   pod/web   opened\n1m          Normal   Closed   pod/web   closed\n";

#[test]
fn ages_need_a_capture_time_and_do_not_show_what_came_earlier() {
    let sequence = THEN_NOT.replace("in: log,", "in: event,").replace("[log, event]", "event");
    assert!(analyze(&sequence, EVENT_TABLE).mistakes[0].contains("--as-of"));
    let options = Options { as_of: crate::Time::parse(&at(0)), ..Options::default() };
    assert!(analyze_with(&sequence, EVENT_TABLE, &options).findings.is_empty());
    assert_eq!(
        analyze_with(&sequence, &EVENT_TABLE.replace("closed", "other").replace("Closed", "Others"), &options)
            .findings
            .len(),
        1
    );
}

#[test]
fn a_condition_that_changed_later_may_have_held_meanwhile() {
    let sequence =
        "{by: pod, within: 10s, steps: [{in: log, regex: opened}, {in: condition, regex: Ready=True, absent: true}]}";
    let unready_since = |second| {
        let condition = format!(r#"{{"type": "Ready", "status": "False", "lastTransitionTime": "{}"}}"#, at(second));
        let pod =
            format!(r#"{{"kind": "Pod", "metadata": {{"name": "web"}}, "status": {{"conditions": [{condition}]}}}}"#);
        format!("{pod}\n{}", log("web", &[(5, "opened"), (90, "idle")]))
    };
    assert_eq!((count(sequence, &unready_since(0)), count(sequence, &unready_since(60))), (1, 0));
}

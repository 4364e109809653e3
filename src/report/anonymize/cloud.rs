//! The ids of cloud accounts and their resources, known by their shape or their label.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::stand_ins::{Sort, StandIns};

const UUID: &str = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

/// Each group is named for the sort of its id. `bare` could be anything, and is replaced only if it is known.
static IDS: LazyLock<Regex> = LazyLock::new(|| {
    let joint = r#"[\\"'=:/\x20]{1,6}"#;
    let pattern = format!(
        r"(?xi-u)
        \b (?: i | vol | snap | ami | eni | sg | subnet | vpc | rtb | nat | igw | eipalloc | lt | fs | fsap )
            - (?P<resource> [0-9a-f]{{17}} | 0[0-9a-f]{{7}} ) \b
        | \b ocid1 \. [a-z]+ \. (?P<resource_oracle> [a-z0-9.-]{{20,}} )
        | (?: \barn:[a-z-]+:[a-z0-9-]+:[a-z0-9-]*: | (?:account|owner)(?:[_\x20-]?id)?{joint} | \bprojects/ | \.amazonaws\.com(?:\.cn)?(?::443)?/ )
            (?P<account> [0-9]{{12}} ) \b
        | (?: subscriptions? | tenants? | microsoftonline\.com | cluster ) (?:[_\x20-]?(?:id|uuid))? {joint} (?P<uuid> {UUID} )
        | (?: /resourceGroups/ (?P<project_group> [\w.-]*\w ) )
        | (?: \bgce:// | \bproject[_-]?id{joint} ) (?P<project> [a-z][a-z0-9-]{{4,28}}[a-z0-9] ) \b
        | \bprojects/ (?P<project_path> [a-z][a-z0-9-]{{4,28}}[a-z0-9] )
            / (?: zones | regions | global | locations | secrets | serviceAccounts | topics | subscriptions | instances )
        | \b (?P<project_of_database> [a-z][a-z0-9-]{{4,28}}[a-z0-9] )
            : (?: africa | asia | australia | europe | me | northamerica | southamerica | us ) - [a-z]+ [0-9]+ : [a-z]
        | \b (?P<bare> {UUID} | [0-9]{{12}} ) \b"
    );
    Regex::new(&pattern).expect("the pattern is fixed")
});

const SORTS: [(&str, Sort); 8] = [
    ("resource", Sort::Resource),
    ("resource_oracle", Sort::Resource),
    ("account", Sort::Account),
    ("uuid", Sort::Uuid),
    ("project_group", Sort::Project),
    ("project", Sort::Project),
    ("project_path", Sort::Project),
    ("project_of_database", Sort::Project),
];

/// The ids in this text that their surroundings give away.
pub fn find(text: &str) -> impl Iterator<Item = (Sort, &str)> {
    IDS.captures_iter(text).filter_map(|found| labelled(&found).map(|(sort, id)| (sort, id.as_str())))
}

fn labelled<'t>(found: &Captures<'t>) -> Option<(Sort, regex::Match<'t>)> {
    SORTS.iter().find_map(|(group, sort)| Some((*sort, found.name(group)?)))
}

/// Gives each id in the text its stand-in, for later.
pub fn learn(text: &str, stand_ins: &mut StandIns) {
    if IDS.is_match(text) {
        for (sort, id) in find(text) {
            stand_ins.of(sort, id);
        }
    }
}

pub fn replace<'t>(text: &'t str, stand_ins: &mut StandIns) -> Cow<'t, str> {
    if !IDS.is_match(text) {
        return text.into();
    }
    IDS.replace_all(text, |found: &Captures| {
        let whole = found.get_match();
        match labelled(found) {
            Some((sort, id)) => {
                [&text[whole.start()..id.start()], &stand_ins.of(sort, id.as_str()), &text[id.end()..whole.end()]]
                    .concat()
            }
            None => stand_ins.known(whole.as_str()).unwrap_or(whole.as_str()).to_owned(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_go_and_their_labels_stay() {
        for (text, hidden) in [
            ("aws:///eu-west-1a/i-0123456789abcdef0", "aws:///eu-west-1a/i-resource-1"),
            ("arn:aws:iam::123456789012:role/a in 123456789012", "arn:aws:iam::000000000001:role/a in 000000000001"),
            (
                "/subscriptions/12345678-aaaa-bbbb-cccc-123456789abc/resourceGroups/acme_rg/providers",
                "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/project-1/providers",
            ),
            ("sqs.us-east-2.amazonaws.com/210987654321/mail", "sqs.us-east-2.amazonaws.com/000000000001/mail"),
            ("/cloudsql/acme-live:us-central1:orders", "/cloudsql/project-1:us-central1:orders"),
            ("projects/acme-live/zones/a", "projects/project-1/zones/a"),
            ("pod 12345678-aaaa-bbbb-cccc-123456789abc", "pod 12345678-aaaa-bbbb-cccc-123456789abc"),
            ("/home/projects/checkout/main.go", "/home/projects/checkout/main.go"),
        ] {
            assert_eq!(replace(text, &mut StandIns::default()), hidden);
        }
    }
}

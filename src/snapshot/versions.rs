//! Which versions a cluster runs.

use super::Snapshot;
use crate::model::{Kind, Object, Text};
use crate::rules::version::{leading_numbers, tag_of};

#[derive(Debug)]
pub struct Versions {
    pub kubernetes: Option<Text>,
    pub openshift: Option<Text>,
}

impl<'a> Snapshot<'a> {
    pub fn versions(&self) -> &Versions {
        self.versions.get_or_init(|| Versions {
            kubernetes: self.kubernetes().map(Text::name),
            openshift: self.openshift().map(Text::name),
        })
    }

    /// That of the API server's image, where the dump has its pod. No kubelet may be newer than the API server, so
    /// otherwise the newest kubelet comes nearest.
    fn kubernetes(&self) -> Option<&'a str> {
        let containers = self.pods_in(Some("kube-system")).iter().flat_map(|pod| &pod.containers);
        let servers = containers.filter(|container| container.name == "kube-apiserver");
        let kubelets = self.live(Kind::Node).filter_map(|node| node.status().at("nodeInfo.kubeletVersion").str());
        newest(servers.filter_map(|server| tag_of(server.image()?))).or_else(|| newest(kubelets))
    }

    /// During an upgrade, the cluster still has the faults of the version that it is leaving.
    fn openshift(&self) -> Option<&'a str> {
        let object = self.live(Kind::ClusterVersion).next()?;
        last_completed_version(object).or(object.status().at("desired.version").str())
    }
}

/// A ClusterVersion lists its history newest first.
pub fn last_completed_version(cluster_version: &Object) -> Option<&str> {
    let history = cluster_version.status().get("history").items();
    history.iter().find(|entry| entry.get("state").str() == Some("Completed"))?.get("version").str()
}

fn newest<'a>(versions: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    Some(versions.filter_map(|version| Some((leading_numbers(version)?, version))).max()?.1)
}

#[test]
fn the_newest_is_not_the_last_in_the_alphabet() {
    assert_eq!(newest(["v1.9.4", "v1.10.0", "latest"].into_iter()), Some("v1.10.0"));
}

//! The kubelet's `/stats/summary`, which troubleshoot saves for each node.

use crate::model::{Kind, Ref, Resource, Text, Usage, Value};
use crate::parse::{Reader, WHOLE, json};

pub fn starts(text: &str) -> bool {
    let mut rest = text;
    for token in ["{", "\"node\"", ":", "{", "\"nodeName\""] {
        let Some(after) = rest.trim_ascii_start().strip_prefix(token) else { return false };
        rest = after;
    }
    true
}

pub fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let (body, length) = match json::value_at(text, 0, line, Some(&WHOLE), reader.context.limits) {
        Ok(read) => read,
        Err(error) => {
            reader.failed(line, &error);
            return text.len();
        }
    };
    let mut summary = Summary { reader, line };
    let stats = body.get("node");
    let node = Ref::new(Kind::Node, None, stats.get("nodeName").str().unwrap_or_default());
    summary.processor_and_memory(&node, None, stats);
    summary.filesystem(&node, Some("nodefs"), stats.get("fs"));
    // Most nodes keep their images on the same filesystem.
    if stats.at("runtime.imageFs.capacityBytes") != stats.at("fs.capacityBytes") {
        summary.filesystem(&node, Some("imagefs"), stats.at("runtime.imageFs"));
    }
    if let (Some(used), Some(most)) = (stats.at("rlimit.curproc").int(), stats.at("rlimit.maxpid").int()) {
        summary.add(&node, Resource::Pids, stats.get("rlimit"), used, Some(most.saturating_sub(used)));
    }
    let reference =
        |kind, fields: &Value| Some(Ref::new(kind, fields.get("namespace").str(), fields.get("name").str()?));
    for stats in body.get("pods").items() {
        let Some(pod) = reference(Kind::Pod, stats.get("podRef")) else { continue };
        for container in stats.get("containers").items() {
            summary.processor_and_memory(&pod, container.get("name").str(), container);
        }
        // `kubectl top` adds up the containers. The pod's own figure, which includes its sandbox, is the second best.
        if stats.get("containers").items().is_empty() {
            summary.processor_and_memory(&pod, None, stats);
        }
        // The other volumes lie on the node's filesystem, and report that one's space.
        for volume in stats.get("volume").items() {
            if let Some(claim) = reference(Kind::PersistentVolumeClaim, volume.get("pvcRef")) {
                summary.filesystem(&claim, None, volume);
            }
        }
    }
    length
}

struct Summary<'r, 'a> {
    reader: &'r mut Reader<'a>,
    line: usize,
}

impl Summary<'_, '_> {
    fn add(&mut self, subject: &Ref, resource: Resource, fields: &Value, used: i64, free: Option<i64>) -> &mut Usage {
        let source = self.reader.source(fields.last_line().unwrap_or(self.line));
        let whole = free.map(|free| used.saturating_add(free)).filter(|whole| *whole > 0);
        let share = whole.map(|whole| used as f64 / whole as f64);
        let all = &mut self.reader.parsed.usage;
        all.push(Usage { share, ..Usage::new(subject, resource, used as f64, source) });
        all.last_mut().expect("one was just added")
    }

    fn processor_and_memory(&mut self, subject: &Ref, container: Option<&str>, stats: &Value) {
        let (cpu, memory) = (stats.get("cpu"), stats.get("memory"));
        if let Some(nanocores) = cpu.get("usageNanoCores").int() {
            let usage = self.add(subject, Resource::Cpu, cpu, nanocores, None);
            (usage.used, usage.container) = (usage.used / 1e9, container.map(Text::name));
        }
        if let Some(used) = memory.get("workingSetBytes").int() {
            self.add(subject, Resource::Memory, memory, used, memory.get("availableBytes").int()).container =
                container.map(Text::name);
        }
    }

    fn filesystem(&mut self, subject: &Ref, part: Option<&str>, stats: &Value) {
        for (resource, whole, free) in
            [(Resource::Disk, "capacityBytes", "availableBytes"), (Resource::Inodes, "inodes", "inodesFree")]
        {
            if let (Some(whole), Some(free)) = (stats.get(whole).int(), stats.get(free).int()) {
                self.add(subject, resource, stats, whole.saturating_sub(free), Some(free)).part = part.map(Text::name);
            }
        }
    }
}

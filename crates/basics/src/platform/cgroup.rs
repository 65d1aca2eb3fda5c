//! The memory that Linux's control groups leave to this process, as Slurm and containers set them.

use std::path::Path;

/// The files with a group's limits and with its use, and the key in `memory.stat` for cached files. Those are
/// counted as used, but are given up on demand.
struct Version {
    folder: &'static str,
    limits: &'static [&'static str],
    used: &'static str,
    cached: [&'static str; 2],
}

const FIRST: Version = Version {
    folder: "memory",
    limits: &["memory.limit_in_bytes"],
    used: "memory.usage_in_bytes",
    cached: ["total_active_file ", "total_inactive_file "],
};
/// Above `memory.high` a process is not killed, but all but stands still.
const SECOND: Version = Version {
    folder: "",
    limits: &["memory.max", "memory.high"],
    used: "memory.current",
    cached: ["active_file ", "inactive_file "],
};

/// The least that any group around the process has left. `groups` is the text of `/proc/self/cgroup`.
pub fn left(root: &Path, groups: &str) -> u64 {
    let mut least = u64::MAX;
    for line in groups.lines() {
        let (version, path) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", path] => (SECOND, path),
            [_, controllers, path] if controllers.split(',').any(|name| name == "memory") => {
                (FIRST, path)
            }
            _ => continue,
        };
        for group in Path::new(path.trim_start_matches('/')).ancestors() {
            least = least
                .min(left_in(&root.join(version.folder).join(group), &version).unwrap_or(u64::MAX));
        }
    }
    least
}

fn left_in(group: &Path, version: &Version) -> Option<u64> {
    let read = |name: &str| std::fs::read_to_string(group.join(name)).unwrap_or_default();
    let limit =
        version.limits.iter().filter_map(|name| read(name).trim().parse::<u64>().ok()).min()?;
    let used: u64 = read(version.used).trim().parse().unwrap_or(0);
    let figures = read("memory.stat");
    let figure =
        |key: &&str| figures.lines().find_map(|line| line.strip_prefix(key)?.parse::<u64>().ok());
    Some(limit.saturating_sub(used.saturating_sub(version.cached.iter().filter_map(figure).sum())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_other_processes_of_a_job_use_is_not_left() {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| std::fs::write(path, text))
                .unwrap()
        };
        write("job/step/memory.max", "max\n");
        assert_eq!(left(root.path(), "0::/job/step\n"), u64::MAX);
        write("job/memory.max", "1000\n");
        write("job/memory.current", "700\n");
        write("job/memory.stat", "anon 400\ninactive_file 200\nactive_file 100\n");
        assert_eq!(left(root.path(), "0::/job/step\n"), 600);
        write("job/step/memory.high", "250\n");
        assert_eq!(left(root.path(), "0::/job/step\n"), 250);
        write("memory/job/memory.limit_in_bytes", "90\n");
        write("memory/job/memory.usage_in_bytes", "20\n");
        assert_eq!(left(root.path(), "3:cpu:/other\n2:memory:/job\n"), 70);
    }
}

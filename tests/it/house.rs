//! The project's own rules: which way imports run, and that the manual is true.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::{CLIENT, Site, contents, copy_tree, finish, repository};

/// Each module may use itself and those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["model"],
    &["syntax", "protocol"],
    &["rules"],
    &["ingest", "triage", "grading", "disk", "policy"],
    &["planning", "ledger", "library", "search"],
    &["live"],
    &["watch", "report"],
    &["handover"],
    &["tools"],
    &["server"],
];

/// The Rust files under `dir`, without their unit tests.
fn sources(dir: &str) -> Vec<(PathBuf, String)> {
    let is_source = |path: &Path| {
        path.extension().is_some_and(|e| e == "rs") && !path.iter().any(|part| part == "tests" || part == "tests.rs")
    };
    let files = contents(&repository(dir)).into_iter().filter(|(path, _)| is_source(path));
    let product =
        |bytes| String::from_utf8(bytes).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
    files.map(|(path, bytes)| (path, product(bytes))).collect()
}

fn captured(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn imports_run_one_way() {
    let layer =
        |module: &str| LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("{module}"));
    for (path, text) in sources("daemon/src").iter().filter(|(path, _)| path.iter().count() > 1) {
        let own = path.iter().next().unwrap().to_str().unwrap();
        assert!(!text.contains("crate::{"), "{} hides its imports in braces", path.display());
        for used in captured(r"\bcrate::(\w+)::", text) {
            assert!(used == own || layer(&used) < layer(own), "{} uses {used}", path.display());
        }
        for library in captured(r"\b(tokio|rmcp|axum|notify|std::fs|Time::now|Instant)\b[:(;]", text) {
            let allowed = match library.as_str() {
                "tokio" | "rmcp" | "axum" => own == "server",
                "notify" => path.ends_with("watch/watches.rs"),
                _ => !["triage", "grading", "planning", "model"].contains(&own),
            };
            assert!(allowed, "{} uses {library}", path.display());
        }
    }
}

/// A module's path, such as `["ledger", "lock"]`.
type Module = Vec<String>;

/// The paths that start with `crate`, `super` or `self` in a module's text, in full.
fn imports(module: &Module, text: &str) -> Vec<Module> {
    let pattern = Regex::new(r"\b((?:crate|super|self)(?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let mut found = Vec::new();
    for import in pattern.captures_iter(text) {
        for last in import.get(2).map_or("", |names| names.as_str()).split(',') {
            let mut path = module.clone();
            for name in import[1].split("::").chain(last.trim().split("::")) {
                match name {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" | "" => {}
                    name => path.push(name.into()),
                }
            }
            found.push(path);
        }
    }
    found
}

/// The imports among sibling modules that form circles. A folder counts as one with all that is in it, and
/// its files may use what its mod.rs defines.
fn in_circles(sources: &[(PathBuf, String)]) -> Vec<String> {
    let module_of = |path: &Path| -> Module {
        path.with_extension("").iter().map(|name| name.to_str().unwrap().into()).filter(|name| name != "mod").collect()
    };
    let modules: BTreeMap<Module, &str> = sources.iter().map(|(path, text)| (module_of(path), text.as_str())).collect();
    let mut edges = BTreeSet::new();
    for (module, text) in &modules {
        for import in imports(module, text) {
            let Some(fork) = module.iter().zip(&import).position(|(own, used)| own != used) else { continue };
            if modules.contains_key(&import[..=fork]) {
                edges.insert((module[..=fork].join("::"), import[..=fork].join("::")));
            }
        }
    }
    // An edge is in no circle if nothing leaves its end or nothing reaches its start.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| before.iter().any(|edge| edge.0 == *to) && before.iter().any(|edge| edge.1 == *from));
        if edges == before {
            return edges.iter().map(|(from, to)| format!("{from} uses {to}")).collect();
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let sample = [
        ("a/x.rs", "use super::y::Y;"),
        ("a/y/mod.rs", ""),
        ("a/y/z.rs", "use crate::a::{A, x};"),
        ("b.rs", "crate::a::x"),
    ];
    assert_eq!(
        in_circles(&sample.map(|(path, text)| (path.into(), text.into()))),
        ["a::x uses a::y", "a::y uses a::x"]
    );
    for dir in ["daemon/src", "client/src"] {
        assert_eq!(in_circles(&sources(dir)), [""; 0], "{dir}");
    }
}

#[test]
fn the_client_uses_only_the_protocol() {
    let sources = sources("client/src");
    let used: Vec<_> = sources
        .iter()
        .flat_map(|(_, text)| captured(r"\b(vmware_debug::\w+|tokio|rmcp|rusqlite|regex)::", text))
        .collect();
    assert!(!used.is_empty() && used.iter().all(|name| name == "vmware_debug::protocol"), "{used:?}");
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository("README.md")]).filter(|path| path.extension().is_some_and(|e| e == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &String| heading.to_lowercase().replace(' ', "-").replace(['`', '\'', ',', '.'], "");
    for (page, text) in pages() {
        for link in captured(r"\]\(([^):]+)\)", &text) {
            let (file, section) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let headings = || captured(r"(?m)^#+ (.*)", &fs::read_to_string(&target).unwrap());
            let found = target.exists() && (section.is_empty() || headings().iter().any(|h| anchor(h) == section));
            assert!(found, "{}: {link}", page.display());
        }
    }
}

/// A `console` block is run as it stands, and each line of output that it shows must be printed.
#[test]
fn the_transcripts_in_the_manual_are_true() {
    let mut commands = 0;
    for (page, text) in pages() {
        let path = format!("{}:{}", Path::new(CLIENT).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let site = Site::new().with("PATH", &path).with("COLUMNS", "80");
        copy_tree(&repository("examples"), &site.path("examples"));
        for step in captured(r"(?s)```console\n(.*?)```", &text).iter().flat_map(|block| block[2..].split("\n$ ")) {
            let step = step.replace("\\\n", "");
            let (command, shown) = step.split_once('\n').unwrap_or((&step, ""));
            // The reader has a terminal, and the test has a pipe.
            let script =
                format!("f() {{ command vmware-debug --text \"$@\"; }}; {}", command.replace("vmware-debug ", "f "));
            let done = finish(site.program("sh").args(["-c", &script]), b"");
            assert_eq!(done.code, 0, "{}: {command}: {}", page.display(), done.stderr);
            let printed: Vec<_> = done.stdout.lines().map(str::trim_end).collect();
            for line in shown.lines().filter(|line| !line.is_empty() && *line != "...") {
                assert!(
                    printed.contains(&line),
                    "{}: `{command}` does not print {line:?}, but:\n{}",
                    page.display(),
                    done.stdout
                );
            }
            commands += 1;
        }
    }
    assert!(commands > 10);
}

/// A command in an `sh` block needs the reader's own files, so only its words and flags are checked.
#[test]
fn the_other_commands_in_the_manual_parse() {
    let site = Site::new();
    for (page, text) in pages() {
        let blocks = captured(r"(?s)```sh\n(.*?)```", &text).join("\n").replace("\\\n", "");
        for command in captured(r"(?m)(?:^|\| )vmware-debug ([^|>#\n]*)", &blocks) {
            let done = finish(site.program(CLIENT).args(shlex::split(&command).unwrap()).arg("--help"), b"");
            assert_eq!(done.code, 0, "{}: {command}: {}", page.display(), done.stderr);
        }
    }
}

//! The checksums of a tree of files, and `SHA256SUMS` as `sha256sum` reads and writes it.

use std::collections::BTreeMap;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{EVIDENCE, journal};
use crate::base::cancel::stop_if_cancelled;
use crate::base::memo::Memo;
use crate::disk::stamp::Stamp;
use crate::model::checksum::Checksum;
use crate::model::failure::{Failure, Result};
use crate::model::time::Time;

pub const SUMS: &str = "SHA256SUMS";

/// By path within the tree.
pub type Sums = BTreeMap<String, Checksum>;

/// Gives the checksum of a file.
pub type Summer<'a> = &'a dyn Fn(&Path) -> Result<Checksum>;

/// The checksums of the files that were summed last, by their stamps. They show every edit, but not a failing disk.
pub struct KnownChecksums(Memo<Stamp, Checksum>);

impl Default for KnownChecksums {
    fn default() -> Self {
        const MOST_FILES: usize = 8192;
        Self(Memo::new(MOST_FILES))
    }
}

impl KnownChecksums {
    pub fn of(&self, path: &Path) -> Result<Checksum> {
        match Stamp::of(path, Time::now()).filter(Stamp::is_settled) {
            Some(stamp) => self.0.get_or_make(&stamp, || Ok((journal::checksum(path)?, 1))),
            None => journal::checksum(path),
        }
    }
}

/// The files under `dir`, and the links to files, sorted. The one folder that may be a link is a case's evidence.
pub fn files(dir: &Path) -> Result<Vec<PathBuf>> {
    let linked = Some(dir.join(EVIDENCE)).filter(|evidence| evidence.is_symlink() && evidence.is_dir());
    let mut names = Vec::new();
    for entry in [dir.to_owned()].into_iter().chain(linked).flat_map(walkdir::WalkDir::new) {
        let entry = entry.map_err(|error| Failure::io("list", dir, &error.into()))?;
        names.extend(entry.path().strip_prefix(dir).ok().filter(|_| entry.path().is_file()).map(Path::to_owned));
    }
    names.sort_unstable();
    Ok(names)
}

/// The bytes in the files under `dir`.
pub fn size(dir: &Path) -> Result<u64> {
    Ok(files(dir)?.iter().filter_map(|name| dir.join(name).metadata().ok()).map(|file| file.len()).sum())
}

pub fn of_folder(dir: &Path, checksum: Summer) -> Result<Sums> {
    let mut sums = Sums::new();
    for name in files(dir)? {
        stop_if_cancelled();
        match checksum(&dir.join(&name)) {
            // Locks and drafts come and go.
            Err(_) if !dir.join(&name).exists() => {}
            sum => drop(sums.insert(name.to_string_lossy().into_owned(), sum?)),
        }
    }
    Ok(sums)
}

/// One line of `SHA256SUMS`. A leading backslash says that the name has escapes.
pub fn line(name: &Path, sum: Checksum) -> Vec<u8> {
    let name = name.as_os_str().as_bytes();
    let escape = |byte: &u8| match byte {
        b'\\' => br"\\".to_vec(),
        b'\n' => br"\n".to_vec(),
        b'\r' => br"\r".to_vec(),
        _ => vec![*byte],
    };
    let escaped: Vec<u8> = name.iter().flat_map(escape).collect();
    let mark = if escaped == name { "" } else { "\\" };
    [format!("{mark}{sum}  ").as_bytes(), &escaped, b"\n"].concat()
}

/// The sums that can be read, and the number of the first line that cannot.
pub fn parse(text: &str) -> (Sums, Option<usize>) {
    let read = |line: &str| {
        let (sum, name) = line.trim_start_matches('\\').split_once(' ')?;
        let name = name.strip_prefix([' ', '*'])?.trim_start_matches("./");
        let parts = name.split(r"\\").map(|part| part.replace(r"\n", "\n").replace(r"\r", "\r"));
        let name = if line.starts_with('\\') { parts.collect::<Vec<_>>().join("\\") } else { name.to_owned() };
        Some((name, Checksum::parse(sum)?))
    };
    (text.lines().filter_map(read).collect(), text.lines().position(|line| read(line).is_none()).map(|at| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_is_read_back() {
        for name in ["a b/存储.md", "back\\nslash", "two\nlines\r", " *lead"] {
            let sum = Checksum::of(b"x");
            let text = String::from_utf8(line(Path::new(name), sum)).unwrap() + "junk\n";
            assert_eq!(parse(&text), (Sums::from([(name.to_owned(), sum)]), Some(2)));
        }
    }
}

//! Reading files within limits, and writing them whole or not at all.

use std::io::{Read, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::input;
use crate::limits::{self, Limit};

pub fn read(path: &Path, limit: &Limit) -> Result<Vec<u8>> {
    let unreadable = |error| Error::io("read the file", path, &error);
    let too_large = |error: Error| error.in_file(path.display());
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len() as usize;
    limit.check(size).map_err(too_large)?;
    // A pipe or a device has no size to check in advance.
    let mut bytes = Vec::with_capacity(size + 1);
    file.take(limit.most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limit.check(bytes.len()).map_err(too_large)?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path, &limits::INPUT_FILE)?;
    input::decode_exactly(&bytes).map(Into::into).map_err(|error| error.in_file(path.display()))
}

/// Writes beside the file and then renames, so that an earlier version survives a failure.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let mut file = tempfile::Builder::new()
            .prefix(crate::staging::PREFIX)
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::io("write", path, &error))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A user's text as one harmless part of a file name.
pub fn safe_name(text: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || "-_.@+".contains(c) { c } else { '_' };
    let mut name: String = text.chars().map(safe).collect::<String>().trim_start_matches('.').into();
    name.truncate(name.floor_char_boundary(150));
    if name.is_empty() { "_".into() } else { name }
}

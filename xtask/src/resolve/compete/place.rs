//! Where cargo-compete keeps a problem's test suite and downloads, and which shell it takes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::{Entry, TABLE};
use crate::show;
use crate::sites::Address;
use crate::workspace::folder_of;

/// What `test-suite` in the package's `compete.toml` comes to, if there is such a setting.
pub fn configured(entry: &Entry) -> Result<Option<PathBuf>> {
    let folder = folder_of(entry.package);
    let named = entry.package.metadata[TABLE]["config"].as_str();
    let above = folder.ancestors().map(|it| it.join("compete.toml"));
    let mut files = named.map(|it| folder.join(it)).into_iter().chain(above);
    let Some(file) = files.find(|it| it.is_file()) else {
        return Ok(None);
    };
    let address = Address::parse(entry.url.unwrap_or_default());
    let value = |variable: &str| match variable {
        "manifest_dir" => folder.to_str(),
        "contest" => address.contest(),
        "bin_name" => Some(entry.name),
        "bin_alias" | "problem" => Some(entry.alias),
        _ => None,
    };
    let follow = |file: &Path| {
        let config: DocumentMut = fs::read_to_string(file)?.parse()?;
        let template = config.get("test-suite").and_then(|it| it.as_str());
        let path = |text| filled(text, value).context("it has more than variables and `kebabcase`");
        template.map(path).transpose()
    };
    let path = follow(&file);
    path.with_context(|| format!("cannot follow `test-suite` in {}", show::path(&file)))
}

/// Where cargo-compete puts the system tests that it downloads for the problem at `url`.
pub fn downloads(url: &str) -> Option<PathBuf> {
    let variable = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|it| it.is_absolute())
    };
    let cache = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA")?,
        "macos" => env::home_dir()?.join("Library/Caches"),
        _ => variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")))?,
    };
    let (_, place) = url.split(['?', '#']).next()?.split_once("://")?;
    let mut folder = cache.join("cargo-compete").join("system-test-cases");
    folder.extend(place.split('/').filter(|it| !["", ".."].contains(it)));
    Some(folder)
}

/// On Windows, the first `bash` on the path is often WSL's, which sees other files.
pub fn bash() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let beside_git = env::split_paths(&path).filter(|it| it.join("git.exe").is_file());
    let installed = env::var_os("ProgramFiles").map(|it| Path::new(&it).join("Git"));
    let homes = beside_git.map(|it| it.with_file_name("")).chain(installed);
    let mut shells = homes
        .map(|it| it.join("bin").join("bash.exe"))
        .filter(|_| cfg!(windows));
    shells.find(|it| it.is_file()).unwrap_or("bash".into())
}

/// A Liquid template with its variables filled in, unless it has more than those.
fn filled<'v>(template: &str, value: impl Fn(&str) -> Option<&'v str>) -> Option<PathBuf> {
    let mut pieces = template.split("{{");
    let mut path = pieces.next()?.to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}")?;
        path += &match expression.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            [variable] => value(variable)?.into(),
            [variable, "kebabcase"] => value(variable)?.to_lowercase().replace(['_', ' '], "-"),
            _ => return None,
        };
        path += rest;
    }
    (!template.contains("{%")).then(|| path.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_variables_and_kebabcase_are_followed() {
        let table = [
            ("cases/{{ bin_alias }}.yml", Some("cases/Ex_1.yml")),
            ("{{bin_alias | kebabcase}}/t.yml", Some("ex-1/t.yml")),
            ("{{ bin_alias | upcase }}.yml", None),
            ("{{ unknown }}.yml", None),
            ("{% if contest %}a{% endif %}.yml", None),
        ];
        for (template, path) in table {
            let filled = super::filled(template, |it| (it == "bin_alias").then_some("Ex_1"));
            assert_eq!(filled, path.map(Into::into), "{template}");
        }
    }
}

//! A scenario's input as text inside the job. As statements, a few thousand items would pass Java's
//! limit of 64 KB on a method.

use crate::scenario::{Input, Item, ItemKind};

/// A string constant holds 65,535 bytes at most.
const BLOCK: usize = 60_000;
const INDENT: &str = "        ";

/// Percent-encoded. That leaves no quote, line break or backslash, which could begin a `\u` escape.
fn encoded(key: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:@".contains(&byte);
    key.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}

fn rows(input: &Input, items: &[Item], has_placed: bool) -> String {
    let mut text = String::new();
    for item in items {
        let (at, partition, time) = (item.at, item.partition, item.time);
        text += &match item.kind {
            ItemKind::Event { marker } => {
                let kind = if marker { "marker" } else { "event" };
                format!(
                    "{at},{partition},{kind},{time},{},{:?}\n",
                    encoded(&input.keys[item.key]),
                    item.value
                )
            }
            ItemKind::Watermark if has_placed => format!("{at},{partition},watermark,{time}\n"),
            ItemKind::End => format!("{at},{partition},end\n"),
            ItemKind::EndAll => format!("{at},all,end\n"),
            ItemKind::Wait | ItemKind::Watermark => format!("{at},all,wait\n"),
        };
    }
    text
}

/// Arguments that join to one row an item.
pub fn text_blocks(input: &Input, items: &[Item], has_placed: bool) -> String {
    let rows = rows(input, items, has_placed);
    let (mut java, mut rest) = (format!("{INDENT}\"\"\"\n"), rows.as_str());
    loop {
        let most = &rest[..rest.len().min(BLOCK)];
        let block = most.rfind('\n').map_or(most, |end| &most[..=end]);
        block.split_inclusive('\n').for_each(|row| java.extend([INDENT, row]));
        rest = &rest[block.len()..];
        if !block.is_empty() && !block.ends_with('\n') {
            // A row that is longer than a block goes on in the next.
            java += "\\\n";
        }
        java.extend([INDENT, "\"\"\""]);
        if rest.is_empty() {
            return java;
        }
        java += ", \"\"\"\n";
    }
}

//! What surrounds the records: the header, the checksums and the sections.

use std::fmt::Display;

use super::checksum::crc32;
use crate::codec::{Codec, Reader, record};
use crate::error::{Error, Result};
use crate::math::{DIM, Real};

pub(super) type Tag = [u8; 4];

const MAGIC: [u8; 8] = *b"RIPOSNAP";
const VERSION: u32 = 1;
/// With the header's own checksum, which ends it.
const HEADER_SIZE: usize = 32;
const LENGTH_SIZE: usize = size_of::<u64>();

struct Header {
    magic: [u8; 8],
    version: u32,
    dimension: u8,
    real_size: u8,
    revision: u16,
    /// Of the whole snapshot.
    length: u64,
    /// Of all that follows the header.
    checksum: u32,
}

record!(Header { magic, version, dimension, real_size, revision, length, checksum });

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(vec![0; HEADER_SIZE + LENGTH_SIZE])
    }

    pub fn always(&mut self, tag: Tag, contents: &impl Codec) {
        (tag, 0_u64).put(&mut self.0);
        let start = self.0.len();
        contents.put(&mut self.0);
        self.prefix_length(start);
    }

    /// Leaves out a section that says no more than its absence, so that earlier releases can read any
    /// world that uses nothing new.
    pub fn unless_none<T: Codec + Default>(&mut self, tag: Tag, contents: &T) {
        let start = self.0.len();
        self.always(tag, contents);
        if self.0[start + tag.len() + LENGTH_SIZE..] == T::default().to_bytes() {
            self.0.truncate(start);
        }
    }

    /// Fills in the room before `start` with the number of bytes after it.
    fn prefix_length(&mut self, start: usize) {
        let length = (self.0.len() - start) as u64;
        self.0[start - LENGTH_SIZE..start].copy_from_slice(&length.to_le_bytes());
    }

    pub fn finish(mut self, revision: u16, caches: &impl Codec) -> Vec<u8> {
        self.prefix_length(HEADER_SIZE + LENGTH_SIZE);
        let mut bytes = self.0;
        caches.put(&mut bytes);
        let mut header = Header {
            magic: MAGIC,
            version: VERSION,
            dimension: DIM as u8,
            real_size: size_of::<Real>() as u8,
            revision,
            length: bytes.len() as u64,
            checksum: crc32(&bytes[HEADER_SIZE..]),
        }
        .to_bytes();
        crc32(&header).put(&mut header);
        bytes[..HEADER_SIZE].copy_from_slice(&header);
        bytes
    }
}

pub(super) struct Sections<'a>(Vec<(Tag, &'a [u8])>);

impl Sections<'_> {
    /// A missing section gives the default.
    pub fn read<T: Codec + Default>(&self, tag: Tag) -> Result<T> {
        let Some((_, bytes)) = self.0.iter().find(|section| section.0 == tag) else {
            return Ok(T::default());
        };
        let place = |error| Error::invalid("in section", format_args!("{}, {error}", tag.escape_ascii()));
        Reader::strict(bytes).whole().map_err(place)
    }
}

fn refused(problem: impl Display) -> Error {
    Error::invalid("data", problem)
}

pub(super) fn damaged(reason: impl Display) -> Error {
    refused(format_args!("is damaged: {reason}"))
}

/// The sections, and the caches if there are any of this revision.
pub(super) fn open<'a>(
    bytes: &'a [u8],
    known: &[Tag],
    revision: u16,
) -> Result<(Sections<'a>, Option<&'a [u8]>)> {
    let header = intact_header(bytes)?;
    check_build(&header)?;
    let mut rest = Reader::strict(&bytes[HEADER_SIZE..]);
    let mut logical = Reader::strict(prefixed(&mut rest)?);
    let mut sections = Vec::new();
    while !logical.rest().is_empty() {
        let tag: Tag = logical.take().map_err(damaged)?;
        let (name, contents) = (tag.escape_ascii(), prefixed(&mut logical)?);
        if !known.contains(&tag) {
            return Err(refused(format_args!(
                "needs a later version of Riposte: its section {name} is unknown"
            )));
        }
        if sections.iter().any(|&(other, _)| other == tag) {
            return Err(damaged(format_args!("section {name} is repeated")));
        }
        sections.push((tag, contents));
    }
    Ok((
        Sections(sections),
        Some(rest.rest()).filter(|caches| header.revision == revision && !caches.is_empty()),
    ))
}

fn prefixed<'a>(input: &mut Reader<'a>) -> Result<&'a [u8]> {
    input.take().and_then(|length| input.bytes(length)).map_err(|_| damaged("a section runs past the end"))
}

fn intact_header(bytes: &[u8]) -> Result<Header> {
    let count = bytes.len();
    if !MAGIC.starts_with(&bytes[..count.min(MAGIC.len())]) {
        return Err(refused("is not a Riposte snapshot"));
    }
    let Some((head, body)) = bytes.split_at_checked(HEADER_SIZE) else {
        return Err(refused(format_args!("is truncated: {count} bytes are too few for a header")));
    };
    let (header, checksum): (Header, u32) = Reader::strict(head).whole()?;
    let length = header.length;
    if checksum != crc32(&header.to_bytes()) {
        Err(damaged("its header's checksum is wrong"))
    } else if (count as u64) < length {
        Err(refused(format_args!("is truncated: it has {count} of {length} bytes")))
    } else if count as u64 > length {
        Err(refused(format_args!("has trailing bytes: the snapshot is {length} of its {count}")))
    } else if header.checksum != crc32(body) {
        Err(damaged("its checksum is wrong"))
    } else {
        Ok(header)
    }
}

fn check_build(&Header { version, dimension, real_size, .. }: &Header) -> Result<()> {
    let (bits, own_bits) = (8 * real_size as usize, 8 * size_of::<Real>());
    if version == 0 {
        Err(damaged("there is no format 0"))
    } else if version > VERSION {
        Err(refused(format_args!("needs a later version of Riposte: it has format {version}, not {VERSION}")))
    } else if dimension as usize != DIM {
        Err(refused(format_args!("is of another dimension: {dimension}D, not {DIM}D")))
    } else if bits != own_bits {
        Err(refused(format_args!("is of another precision: {bits} bits, not {own_bits}")))
    } else {
        Ok(())
    }
}

//! What surrounds the records: the header, the checksums and the sections.

use std::fmt::Display;

use crc32fast::hash as crc32;

use crate::codec::{Codec, Reader, record};
use crate::error::{Error, Result};
use crate::math::{DIM, Real};

pub(super) type Tag = [u8; 4];

/// A kind of file.
pub(super) struct Format {
    pub magic: [u8; 8],
    /// What errors call it.
    pub noun: &'static str,
    /// Of the caches.
    pub revision: u16,
}

const VERSION: u32 = 1;
/// Includes the header's own checksum, which comes last.
const HEADER_SIZE: usize = 32;
const LENGTH_SIZE: usize = size_of::<u64>();

struct Header {
    magic: [u8; 8],
    version: u32,
    dimension: u8,
    real_size: u8,
    revision: u16,
    /// The size of the whole snapshot, in bytes.
    length: u64,
    /// The CRC-32 of everything after the header.
    checksum: u32,
}

record!(Header { magic, version, dimension, real_size, revision, length, checksum });

/// Assembles the whole file: header, sections and caches.
pub(super) fn seal(
    &Format { magic, revision, .. }: &Format,
    sections: &[(Tag, Vec<u8>)],
    caches: &[Vec<u8>],
) -> Vec<u8> {
    let logical: usize =
        sections.iter().map(|(tag, contents)| tag.len() + LENGTH_SIZE + contents.len()).sum();
    let mut bytes =
        Vec::with_capacity(HEADER_SIZE + LENGTH_SIZE + logical + caches.iter().map(Vec::len).sum::<usize>());
    bytes.resize(HEADER_SIZE, 0);
    (logical as u64).put(&mut bytes);
    for (tag, contents) in sections {
        (*tag, contents.len() as u64).put(&mut bytes);
        bytes.extend_from_slice(contents);
    }
    caches.iter().for_each(|cache| bytes.extend_from_slice(cache));
    let mut header = Header {
        magic,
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
    format: &Format,
    bytes: &'a [u8],
    known: &[Tag],
) -> Result<(Sections<'a>, Option<&'a [u8]>)> {
    let header = intact_header(format, bytes)?;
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
        Some(rest.rest()).filter(|caches| header.revision == format.revision && !caches.is_empty()),
    ))
}

fn prefixed<'a>(input: &mut Reader<'a>) -> Result<&'a [u8]> {
    input.take().and_then(|length| input.bytes(length)).map_err(|_| damaged("a section runs past the end"))
}

fn intact_header(Format { magic, noun, .. }: &Format, bytes: &[u8]) -> Result<Header> {
    let count = bytes.len();
    if !magic.starts_with(&bytes[..count.min(magic.len())]) {
        return Err(refused(format_args!("is not a Riposte {noun}")));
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
        Err(refused(format_args!("has trailing bytes: the {noun} is {length} of its {count}")))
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

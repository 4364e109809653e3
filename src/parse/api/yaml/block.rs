//! A fast serde `Deserializer` for the block style that kubectl writes.
//!
//! It is a shortcut and never the authority: at anything unusual it stops with [`Doubt`], and the caller asks the
//! library. A property test holds the two equal on whatever this one accepts.

use serde::de::{self, DeserializeSeed, Visitor, value::StrDeserializer};

use super::scalar::{self, Doubt};

/// Deeper than any real object, and shallower than any limit that matters.
const DEEPEST: usize = 60;

/// A position in the text: always at the first character of a value, or at the end.
pub struct Block<'a> {
    text: &'a str,
    at: usize,
    /// Where the line that holds `at` starts.
    line: usize,
    /// The column of the key or dash that owns the next value; -1 at the top.
    parent: isize,
    /// The next value follows its key on the same line, or is missing altogether.
    place: Place,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    OwnLine,
    AfterKey,
    Missing,
}

impl<'a> Block<'a> {
    pub fn new(text: &'a str) -> Block<'a> {
        let mut block = Block { text, at: 0, line: 0, parent: -1, place: Place::OwnLine, depth: 0 };
        block.enter_line(0);
        block
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    /// -1 at the end of the text, which closes every collection.
    #[inline]
    fn column(&self) -> isize {
        if self.is_done() { -1 } else { (self.at - self.line) as isize }
    }

    /// Moves to the first line from `start` that is not blank.
    #[inline]
    fn enter_line(&mut self, mut start: usize) {
        let bytes = self.text.as_bytes();
        loop {
            self.line = start.min(bytes.len());
            self.at = scalar::skip_spaces(bytes, self.line);
            if bytes.get(self.at) != Some(&b'\n') {
                return;
            }
            start = self.at + 1;
        }
    }

    #[inline]
    fn at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && matches!(self.byte(self.at + 1), b' ' | b'\n')
    }

    /// Moves from just after a `:` or `-` at this column to the value that it owns.
    #[inline]
    fn enter_value(&mut self, after: usize, column: isize, of_key: bool) {
        self.parent = column;
        self.at = scalar::skip_spaces(self.text.as_bytes(), after);
        if self.byte(self.at) != b'\n' {
            return self.place = if of_key { Place::AfterKey } else { Place::OwnLine };
        }
        self.enter_line(self.at + 1);
        // A list may stand at the column of its key.
        let owned = self.column() > column || of_key && self.column() == column && self.at_dash();
        self.place = if owned { Place::OwnLine } else { Place::Missing };
    }

    #[inline]
    fn value<'de, V: Visitor<'de>>(&mut self, visitor: V, wanted: bool) -> Result<V::Value, Doubt> {
        match self.place {
            Place::Missing => return visitor.visit_unit(),
            Place::OwnLine if self.at_dash() || scalar::key(self.text, self.at).is_some() => {
                return self.collection(visitor);
            }
            _ => {}
        }
        let (value, end) = scalar::visit(self.text, self.at, self.parent, visitor, wanted)?;
        self.enter_line(end);
        Ok(value)
    }

    fn collection<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Doubt> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Doubt);
        }
        let (column, is_list) = (self.column(), self.at_dash());
        let members = Members { block: self, column };
        let value = if is_list { visitor.visit_seq(members) } else { visitor.visit_map(members) }?;
        self.depth -= 1;
        if self.column() > column { Err(Doubt) } else { Ok(value) }
    }
}

struct Members<'b, 'a> {
    block: &'b mut Block<'a>,
    column: isize,
}

impl<'de> de::SeqAccess<'de> for Members<'_, '_> {
    type Error = Doubt;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Doubt> {
        if self.block.column() != self.column || !self.block.at_dash() {
            return Ok(None);
        }
        self.block.enter_value(self.block.at + 1, self.column, false);
        seed.deserialize(&mut *self.block).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Members<'_, '_> {
    type Error = Doubt;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Doubt> {
        if self.block.column() != self.column {
            return Ok(None);
        }
        let (key, after) = scalar::key(self.block.text, self.block.at).ok_or(Doubt)?;
        self.block.enter_value(after, self.column, true);
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Doubt> {
        seed.deserialize(&mut *self.block)
    }
}

impl<'de> de::Deserializer<'de> for &mut Block<'_> {
    type Error = Doubt;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Doubt> {
        self.value(visitor, true)
    }

    /// The same walk, so that quotes are followed, but no scalar is built.
    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Doubt> {
        self.value(visitor, false)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier
    }
}

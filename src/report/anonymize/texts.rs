//! Visits and rewrites the texts within a row of any type, by way of its `Serialize`.
//!
//! Most rows need no change. Visiting allocates nothing, and only a row that does change is rebuilt.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::ser::{self, Serializer};
use serde_json::{Error, Value};

/// The fields of a diff that hold part of an object. The keys within them are the dump's, and mean nothing to us.
const FREE_FORM: [&str; 2] = ["old", "new"];

/// Calls `each` with every text of the row and the name of its field, except in the `kept` fields.
pub fn visit<T: Serialize>(row: &T, kept: &[&str], each: &mut impl FnMut(&str, &str)) {
    row.serialize(&mut Visitor { field: "", kept, each }).expect("results serialize");
}

/// Replaces each text for which `change` gives another.
pub fn rewrite<T: Serialize + DeserializeOwned>(
    row: &mut T,
    kept: &[&str],
    change: &mut impl FnMut(&str, &str) -> Option<String>,
) {
    let mut changes = HashMap::new();
    visit(row, kept, &mut |field, text| {
        if let Some(changed) = change(field, text) {
            changes.insert((field.to_owned(), text.to_owned()), changed);
        }
    });
    if changes.is_empty() {
        return;
    }
    let mut value = serde_json::to_value(&*row).expect("results serialize");
    replace(&mut value, "", &changes);
    *row = serde_json::from_value(value).expect("only text was changed");
}

fn replace(value: &mut Value, field: &str, changes: &HashMap<(String, String), String>) {
    let changed = |text: &str| changes.get(&(field.to_owned(), text.to_owned())).cloned();
    match value {
        Value::String(text) => {
            if let Some(changed) = changed(text) {
                *text = changed;
            }
        }
        Value::Array(items) => {
            for item in items {
                replace(item, field, changes);
            }
        }
        Value::Object(members) if FREE_FORM.contains(&field) => {
            for (key, mut member) in std::mem::take(members) {
                replace(&mut member, field, changes);
                members.insert(changed(&key).unwrap_or(key), member);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                replace(member, key, changes);
            }
        }
        _ => {}
    }
}

struct Visitor<'a, F> {
    field: &'a str,
    kept: &'a [&'a str],
    each: &'a mut F,
}

impl<F: FnMut(&str, &str)> Visitor<'_, F> {
    fn member<T: Serialize + ?Sized>(&mut self, field: &str, value: &T) -> Result<(), Error> {
        value.serialize(&mut Visitor { field, kept: self.kept, each: &mut *self.each })
    }
}

/// Methods for what holds no text.
macro_rules! pass_over {
    ($($method:ident($($argument:ty),*);)*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<(), Error> {
            Ok(())
        })*
    };
}

/// Methods that open a list or a record.
macro_rules! open {
    ($($method:ident($($argument:ty),*);)*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<Self, Error> {
            Ok(self)
        })*
    };
}

impl<F: FnMut(&str, &str)> Serializer for &mut Visitor<'_, F> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass_over! {
        serialize_bool(bool); serialize_char(char); serialize_bytes(&[u8]); serialize_f32(f32); serialize_f64(f64);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64);
        serialize_none(); serialize_unit(); serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    open! {
        serialize_seq(Option<usize>); serialize_map(Option<usize>); serialize_tuple(usize);
        serialize_struct(&'static str, usize); serialize_tuple_struct(&'static str, usize);
        serialize_struct_variant(&'static str, u32, &'static str, usize);
        serialize_tuple_variant(&'static str, u32, &'static str, usize);
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        // This runs for every cell of every table, and the first byte spares most comparisons.
        let is_field = |kept: &&str| kept.as_bytes().first() == self.field.as_bytes().first() && *kept == self.field;
        if !self.kept.iter().any(is_field) {
            (self.each)(self.field, text);
        }
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: &'static str, _: u32, name: &'static str, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        self.member(name, value)
    }
}

/// Implements the traits for lists, whose items belong to the field that holds the list.
macro_rules! lists {
    ($($list:ident::$method:ident),*) => {
        $(impl<F: FnMut(&str, &str)> ser::$list for &mut Visitor<'_, F> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                item.serialize(&mut **self)
            }

            pass_over!(end(););
        })*
    };
}

lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

/// Implements the traits for records.
macro_rules! records {
    ($($record:ident),*) => {
        $(impl<F: FnMut(&str, &str)> ser::$record for &mut Visitor<'_, F> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, field: &'static str, value: &T) -> Result<(), Error> {
                self.member(field, value)
            }

            pass_over!(end(););
        })*
    };
}

records!(SerializeStruct, SerializeStructVariant);

impl<F: FnMut(&str, &str)> ser::SerializeMap for &mut Visitor<'_, F> {
    type Ok = ();
    type Error = Error;

    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), Error>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        if FREE_FORM.contains(&self.field) {
            self.serialize_key(key)?;
            return self.serialize_value(value);
        }
        // A record with a flattened field is written as a map.
        self.member(serde_json::to_value(key)?.as_str().unwrap_or_default(), value)
    }

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(&mut **self)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut **self)
    }

    pass_over!(end(););
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn our_kept_fields_stay_but_not_those_of_the_same_name_in_an_object() {
        let mut row = json!({"kind": "a", "notes": [{"text": "a"}], "new": {"kind": "a", "a": 1}});
        rewrite(&mut row, &["kind"], &mut |_, text| (text == "a").then(|| "b".to_owned()));
        assert_eq!(row, json!({"kind": "a", "notes": [{"text": "b"}], "new": {"kind": "b", "b": 1}}));
    }
}

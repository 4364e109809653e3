//! The projection: which fields of an object are kept. Everything else is skipped as it is read.

use std::fmt;

use compact_str::ToCompactString;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::model::{Key, Value};

/// `a{b c}` keeps `a.b` and `a.c`, through any lists. `*` keeps the other keys too, `?` only their names, and `-a` drops `a`.
const OBJECT: &str = "apiVersion kind spec{SPEC template{TEMPLATE} jobTemplate{spec{template{TEMPLATE}}} POD} status{STATUS}
    webhooks{name failurePolicy clientConfig{service url}} endpoints{conditions{ready}}
    metadata{name namespace uid resourceVersion generation creationTimestamp deletionTimestamp finalizers labels
        ownerReferences{apiVersion kind name controller} annotations{ANNOTATIONS BINDING}}
    data stringData binaryData{?} subsets{addresses{ip} notReadyAddresses{ip}} provisioner volumeBindingMode printed
    usage containers{name usage}
    involvedObject{ABOUT} regarding{ABOUT} reason message note type count series firstTimestamp lastTimestamp eventTime namespace
    deprecatedCount deprecatedFirstTimestamp deprecatedLastTimestamp Items{?} ObjectMeta{?} Spec{?}";
/// A reference to another object may stand anywhere in a custom resource's spec, so all of it is kept but what is known
/// to be bulky: schemas, files, alerting rules, an operator's bundle, and the settings that every pod carries.
const SPEC: &str = "* -versions -validation -conversion -config -groups -tags -install -customresourcedefinitions -icon -description
    -relatedImages -observedConfig -profile -values -caBundle -request -objects -providerSpec -securityContext -imagePullSecrets
    -enableServiceLinks -preemptionPolicy -priority -serviceAccount -terminationGracePeriodSeconds tls{secretName termination}";
const ABOUT: &str = "apiVersion kind namespace name uid fieldPath";
const TEMPLATE: &str = "metadata{labels} spec{POD}";
const POD: &str = "nodeName nodeSelector affinity{nodeAffinity{requiredDuringSchedulingIgnoredDuringExecution}} restartPolicy
    tolerations{key operator value effect} schedulerName schedulingGates serviceAccountName dnsPolicy dnsConfig hostNetwork
    volumes{persistentVolumeClaim{claimName} secret{secretName optional} configMap{name optional} hostPath{path} csi{driver}}
    containers{CONTAINER} initContainers{CONTAINER} ephemeralContainers{name image} overhead resourceClaims hostAliases";
const CONTAINER: &str =
    "name image command args restartPolicy resources ports envFrom env{name value valueFrom{secretKeyRef configMapKeyRef}}
    livenessProbe readinessProbe startupProbe";
const STATUS: &str = "* -images -relatedObjects -last24h -currentHour -podIPs -hostIPs -hostIP -qosClass -tags -availableUpdates
    -conditionalUpdates -certificate -successes -failures -outages -volumesInUse -volumesAttached conditions{* -lastProbeTime}
    containerStatuses{STATE} initContainerStatuses{STATE} ephemeralContainerStatuses{STATE}";
const STATE: &str =
    "name image ready started restartCount state{* terminated{* -containerID}} lastState{* terminated{* -containerID}}";
const BINDING: &str =
    "volume.beta.kubernetes.io/storage-class volume.kubernetes.io/selected-node pv.kubernetes.io/provisioned-by
    volume.kubernetes.io/storage-provisioner volume.beta.kubernetes.io/storage-provisioner";
const ANNOTATIONS: &str =
    "kubernetes.io/config.mirror deployment.kubernetes.io/revision storageclass.kubernetes.io/is-default-class";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Others {
    Skip,
    Names,
    Keep,
    /// Nulls and fractions stay as they are too.
    Verbatim,
}

#[derive(Clone, Debug)]
pub struct Shape {
    /// `None` drops the field.
    fields: Vec<(Box<str>, Option<Shape>)>,
    others: Others,
    /// A command or a rule reads the whole of each value in a ConfigMap, and not only the addresses at its start.
    pub has_all_data: bool,
}

/// The path that asks for the cells of a table's row, as they were printed.
pub const CELLS: &str = "cells";

pub static WHOLE: Shape = Shape { fields: Vec::new(), others: Others::Keep, has_all_data: true };
pub static VERBATIM: Shape = Shape { fields: Vec::new(), others: Others::Verbatim, has_all_data: true };

pub enum Wanted<'a> {
    No,
    NameOnly,
    As(&'a Shape),
}

impl Shape {
    /// What the analysis reads, and these dotted paths besides.
    pub fn of_objects<'a>(paths: impl IntoIterator<Item = &'a str>) -> Shape {
        let mut object = Shape { fields: Vec::new(), others: Others::Skip, has_all_data: false };
        object.add(&mut words(OBJECT));
        for path in paths {
            object.keep(path);
            object.has_all_data |= path.starts_with("data");
        }
        // A watch stream wraps each object.
        object.fields.push(("object".into(), Some(object.clone())));
        object.fields.push(("items".into(), Some(object.clone())));
        object
    }

    fn add(&mut self, text: &mut dyn Iterator<Item = &'static str>) {
        let parts = [
            ("ABOUT", ABOUT),
            ("SPEC", SPEC),
            ("TEMPLATE", TEMPLATE),
            ("POD", POD),
            ("CONTAINER", CONTAINER),
            ("STATUS", STATUS),
            ("STATE", STATE),
            ("ANNOTATIONS", ANNOTATIONS),
            ("BINDING", BINDING),
        ];
        while let Some(word) = text.next() {
            let name = word.trim_end_matches(['{', '}']);
            if word.ends_with('{') {
                let mut inner = Shape { fields: Vec::new(), others: Others::Skip, has_all_data: false };
                inner.add(text);
                self.fields.push((name.into(), Some(inner)));
            } else if let Some((_, part)) = parts.iter().find(|(known, _)| *known == name) {
                self.add(&mut words(part));
            } else {
                match name {
                    "" => {}
                    "*" => self.others = Others::Keep,
                    "?" => self.others = Others::Names,
                    _ => self.fields.push(
                        name.strip_prefix('-').map_or((name.into(), Some(WHOLE.clone())), |name| (name.into(), None)),
                    ),
                }
            }
            if word.ends_with('}') {
                return;
            }
        }
    }

    fn keep(&mut self, path: &str) {
        if path.is_empty() {
            return *self = WHOLE.clone();
        }
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        self.keep_below(key, rest);
        // A key may hold dots itself, as an annotation's does. Those of the API's own fields never do.
        if !["metadata", "spec", "status"].contains(&key) {
            for end in path.match_indices('.').map(|(at, _)| at).chain([path.len()]).skip(1) {
                self.keep_below(&path[..end], "");
            }
        }
    }

    fn keep_below(&mut self, key: &str, rest: &str) {
        let empty = || Shape { fields: Vec::new(), others: Others::Skip, has_all_data: false };
        if !self.fields.iter().any(|(name, _)| **name == *key) && self.others != Others::Keep {
            self.fields.push((key.into(), None));
        }
        if let Some((_, field)) = self.fields.iter_mut().find(|(name, _)| **name == *key) {
            field.get_or_insert_with(empty).keep(rest);
        }
    }

    /// Whether a key was asked for by its name.
    pub fn names(&self, key: &str) -> bool {
        self.fields.iter().any(|(name, _)| **name == *key)
    }

    pub fn wants(&self, key: &str) -> Wanted<'_> {
        // Lengths and last letters tell most keys apart with no call to compare them.
        let is_key =
            |name: &[u8]| name.len() == key.len() && name.last() == key.as_bytes().last() && name == key.as_bytes();
        match (self.fields.iter().find(|(name, _)| is_key(name.as_bytes())), self.others) {
            (Some((_, Some(shape))), _) => Wanted::As(shape),
            (Some(_), _) | (None, Others::Skip) => Wanted::No,
            (None, Others::Names) => Wanted::NameOnly,
            (None, Others::Keep) => Wanted::As(&WHOLE),
            (None, Others::Verbatim) => Wanted::As(&VERBATIM),
        }
    }

    /// What is left of a value that was read with a wider shape.
    pub fn narrow(&self, value: &Value) -> Value {
        match value {
            Value::List(items) => Value::List(items.iter().map(|item| self.narrow(item)).collect()),
            Value::Map(entries) => {
                let mut kept = Vec::new();
                for (key, inner) in entries.iter() {
                    match self.wants(key) {
                        Wanted::As(shape) if !inner.is_null() => kept.push((key.clone(), shape.narrow(inner))),
                        Wanted::NameOnly => kept.push((key.clone(), Value::Bool(true))),
                        Wanted::As(_) | Wanted::No => {}
                    }
                }
                Value::Map(kept.into())
            }
            Value::Float(number) => Value::Str(number.to_compact_string()),
            scalar => scalar.clone(),
        }
    }

    /// Reads one value from any format. Keys get their lines if `from` lends them out of `origin`.
    pub fn read<'de, D: Deserializer<'de>>(
        &self,
        from: D,
        origin: Origin,
        max_depth: usize,
    ) -> Result<Value, D::Error> {
        let mut shared = Shared { entries: Vec::with_capacity(20), origin };
        Seed { shape: self, levels: max_depth, shared: &mut shared }.deserialize(from)
    }
}

/// The text that is being read, from the last key on, and the line at which that starts.
#[derive(Clone, Copy, Default)]
pub struct Origin<'t> {
    pub text: &'t str,
    pub line: usize,
}

impl Origin<'_> {
    /// The line of a key. Parsers hand over a slice of the text wherever they can, so its address tells where it is.
    fn advance_to(&mut self, key: &str) -> Option<usize> {
        let offset = key.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        let (passed, rest) = self.text.split_at_checked(offset)?;
        self.line += crate::parse::lines::count_lines(passed);
        self.text = rest;
        Some(self.line)
    }
}

fn words(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split_whitespace().flat_map(|word| word.split_inclusive(['{', '}']))
}

/// The message of the error for a document that is too deep.
pub const TOO_DEEP: &str = "nested too deeply";

/// What every level of one document uses.
struct Shared<'t> {
    /// One buffer for all maps, so that each is allocated once and at its exact size.
    entries: Vec<(Key, Value)>,
    origin: Origin<'t>,
}

struct Seed<'a, 't> {
    shape: &'a Shape,
    levels: usize,
    shared: &'a mut Shared<'t>,
}

impl<'t> Seed<'_, 't> {
    fn inner<'b, E: de::Error>(&'b mut self, shape: &'b Shape) -> Result<Seed<'b, 't>, E> {
        let levels = self.levels.checked_sub(1).ok_or_else(|| E::custom(TOO_DEEP))?;
        Ok(Seed { shape, levels, shared: self.shared })
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_u128(number.into())
    }

    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or_else(|_| Value::Str(number.to_compact_string()), Value::Int))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(Value::Str(number.to_compact_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        if self.shape.others == Others::Verbatim {
            return Ok(Value::Float(number));
        }
        Ok(Value::Str(number.to_compact_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Str(text.into()))
    }

    fn visit_string<E>(self, text: String) -> Result<Value, E> {
        Ok(Value::Str(text.into()))
    }

    /// A YAML tag, which says nothing that we use.
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        de::VariantAccess::newtype_variant_seed(tagged.variant::<IgnoredAny>()?.1, self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let (shape, start) = (self.shape, self.shared.entries.len());
        while let Some(item) = list.next_element_seed(self.inner(shape)?)? {
            self.shared.entries.push((Key::default(), item));
        }
        Ok(Value::List(self.shared.entries.drain(start..).map(|(_, item)| item).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Value, A::Error> {
        let start = self.shared.entries.len();
        while let Some((key, wanted)) =
            map.next_key_seed(KeySeed { shape: self.shape, origin: &mut self.shared.origin })?
        {
            let value = match wanted {
                Wanted::As(shape) => map.next_value_seed(self.inner(shape)?)?,
                Wanted::NameOnly => map.next_value::<IgnoredAny>().map(|_| Value::Bool(true))?,
                Wanted::No => map.next_value::<IgnoredAny>().map(|_| Value::Null)?,
            };
            if !value.is_null() || self.shape.others == Others::Verbatim {
                self.shared.entries.push((key, value));
            }
        }
        Ok(Value::Map(self.shared.entries.drain(start..).collect()))
    }
}

struct KeySeed<'a, 'o, 't> {
    shape: &'a Shape,
    origin: &'o mut Origin<'t>,
}

impl<'de, 'a> DeserializeSeed<'de> for KeySeed<'a, '_, '_> {
    type Value = (Key, Wanted<'a>);

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for KeySeed<'a, '_, '_> {
    type Value = (Key, Wanted<'a>);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        let wanted = self.shape.wants(key);
        if let Wanted::No = wanted {
            return Ok((Key::default(), wanted));
        }
        let mut kept = Key::from(key);
        kept.set_line(self.origin.advance_to(key).unwrap_or(0));
        Ok((kept, wanted))
    }
}

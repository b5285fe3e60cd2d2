//! The building blocks of a game's keys. Each knows how it is read and how the schema shows it,
//! so the loader and the schema cannot disagree.

/// Gives `$type` the schema that `$body` builds, written out wherever the type is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:tt| $body:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }
            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $body
            }
        }
    };
}
pub(crate) use inline_schema;

mod collection;
mod form;
mod number;

pub(crate) use collection::{Declare, Declared, List, Map, PerName};
pub(crate) use form::{At, Data, Either, Form, OneOrMany, Short};
pub(crate) use number::{Count, Extent, Int, Number, Place, Point, Seconds, Weight};

use super::limits::MAX_NAME_CHARS;
use super::names::NameKind;

/// The schema of a name. `key` tells an editor whether it is used or declared here.
pub(super) fn name_schema(key: &str, kind: NameKind) -> schemars::Schema {
    schemars::json_schema!({ "type": "string", "minLength": 1, "maxLength": MAX_NAME_CHARS, key: kind.noun() })
}

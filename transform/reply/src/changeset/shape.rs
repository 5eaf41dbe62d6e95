//! The closed shape of a changeset. Schema and data patches are the host's, so they are only checked.
#![expect(dead_code, reason = "Many members are there to be required or refused, and never read.")]

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

/// A string that is not blank.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Said(pub String);

impl TryFrom<String> for Said {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.trim().is_empty() { Err("it must not be empty") } else { Ok(Self(text)) }
    }
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(try_from = "String")]
pub struct Fingerprint(pub String);

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.starts_with("sha256:") {
            Ok(Self(text))
        } else {
            Err("it must start with `sha256:`")
        }
    }
}

fn timestamp<'de, D: Deserializer<'de>>(from: D) -> Result<(), D::Error> {
    let text = String::deserialize(from)?;
    // chrono also takes a space for the `T`, and a typographic minus.
    let is_strict = text.is_ascii()
        && !text.contains(' ')
        && chrono::DateTime::parse_from_rfc3339(&text).is_ok();
    is_strict.then_some(()).ok_or_else(|| Error::custom("it must be an RFC 3339 timestamp"))
}

fn literal<'de, D: Deserializer<'de>>(from: D) -> Result<(), D::Error> {
    let value = Value::deserialize(from)?;
    (!value.is_object() && !value.is_array())
        .then_some(())
        .ok_or_else(|| Error::custom("it must be a literal"))
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    #[serde(rename = "0.1.0")]
    One,
    #[serde(rename = "0.2.0")]
    Two,
    #[serde(rename = "0.3.0")]
    Three,
    #[serde(rename = "0.4.0")]
    Four,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Changeset {
    pub spec_version: Version,
    id: Option<String>,
    pub intent: Said,
    pub provenance: Provenance,
    pub patches: Patches,
    pub fingerprint: Option<Fingerprint>,
    #[serde(default)]
    pub approvals: Vec<Approval>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Provenance {
    produced_by: Said,
    #[serde(deserialize_with = "timestamp")]
    created_at: (),
    pub base_state: Vec<Base>,
    edit_context: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Base {
    pub kind: BaseKind,
    pub r#ref: Said,
    pub fingerprint: Fingerprint,
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum BaseKind {
    Schema,
    UiArtifact,
    Changeset,
    Data,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Approval {
    pub fingerprint: Fingerprint,
    approved_by: Said,
    #[serde(deserialize_with = "timestamp")]
    approved_at: (),
    comment: Option<String>,
    attestation: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patches {
    pub schema: Vec<SchemaPatch>,
    pub ui: Vec<UiPatch>,
    pub data: Vec<DataPatch>,
}

#[derive(Deserialize)]
#[serde(tag = "profile", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum UiPatch {
    #[serde(rename = "whole-artifact@0")]
    Whole {
        artifact_id: Said,
        #[serde(deserialize_with = "Option::deserialize")]
        base_fingerprint: Option<Fingerprint>,
        new_content: String,
        review_diff: String,
        explanation: Said,
    },
    #[serde(rename = "verified-diff@0")]
    Verified {
        artifact_id: Said,
        base_fingerprint: Fingerprint,
        diff: String,
        new_fingerprint: Fingerprint,
        explanation: Said,
    },
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum SchemaPatch {
    #[serde(rename = "entity.create")]
    CreateEntity { entity: Said, fields: Vec<Field>, explanation: Said },
    #[serde(rename = "entity.rename")]
    RenameEntity { entity: Said, new_name: Said, explanation: Said },
    #[serde(rename = "entity.remove")]
    RemoveEntity { entity: Said, explanation: Said },
    #[serde(rename = "field.add")]
    AddField { entity: Said, field: Field, explanation: Said },
    #[serde(rename = "field.rename")]
    RenameField { entity: Said, field: Said, new_name: Said, explanation: Said },
    #[serde(rename = "field.retype")]
    RetypeField { entity: Said, field: Said, new_type: FieldType, explanation: Said },
    #[serde(rename = "field.remove")]
    RemoveField { entity: Said, field: Said, explanation: Said },
    #[serde(rename = "constraint.add", alias = "constraint.remove")]
    Constraint { entity: Said, constraint: Constraint, explanation: Said },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    name: Said,
    pub r#type: FieldType,
    required: Option<bool>,
    default: Option<Value>,
    pub target: Option<Said>,
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum FieldType {
    String,
    Number,
    Boolean,
    Date,
    Datetime,
    Reference,
    Json,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Constraint {
    Unique { fields: Vec<Said> },
    Required { fields: Vec<Said> },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataPatch {
    pub id: Said,
    explanation: Said,
    operations: Vec<Operation>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
enum Operation {
    Insert { entity: Said, values: Map<String, Value> },
    Update { entity: Said, r#where: Condition, set: Map<String, Value> },
    Delete { entity: Said, r#where: Condition },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Condition {
    field: Said,
    #[serde(deserialize_with = "literal")]
    equals: (),
}

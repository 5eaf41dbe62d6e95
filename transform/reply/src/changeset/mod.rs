//! Changesets of the `vivarium-changeset` specification, up to version 0.4.

mod exact;
mod shape;

use std::collections::BTreeSet;

use oxc::span::Span;
use serde_json::Value;
use sha2::{Digest, Sha256};
use viv_transform::{LineIndex, Problem, default_name, kind_of, limits};

use crate::apply::{Applied, Refused};
use crate::workspace::{Source, Workspace, normal};
use exact::{Exact, is_review_of};
use shape::{BaseKind, Changeset, FieldType, Fingerprint, SchemaPatch, UiPatch, Version};

fn fingerprint(text: &str) -> Fingerprint {
    Fingerprint(
        Sha256::digest(text)
            .iter()
            .fold("sha256:".to_owned(), |hex, byte| hex + &format!("{byte:02x}")),
    )
}

fn error(code: &'static str, message: String) -> Problem {
    Problem::error(code, Span::empty(0), message)
}

fn invalid(reason: impl std::fmt::Display) -> Problem {
    error("changeset-invalid", format!("The changeset is not valid: {reason}."))
}

fn moved(id: &str) -> Problem {
    error(
        "changeset-drift",
        format!("The artifact `{id}` is not what the changeset was made against."),
    )
    .with_help("Make the changeset again from the present source.")
}

/// Applies the UI patches of the changeset `json`, or none. `Applied::prose` is its intent.
///
/// An artifact's id is a file's path, but `artifact` names the source's first file. Unless `host_takes_rest`,
/// a schema patch or a data patch is refused.
pub fn apply_changeset(
    source: &Source,
    json: &str,
    artifact: Option<&str>,
    host_takes_rest: bool,
) -> Result<Applied, Refused> {
    let applied = read(json).and_then(|changeset| {
        let workspace = patch(source, &changeset, artifact)?;
        if !host_takes_rest && changeset.patches.schema.len() + changeset.patches.data.len() > 0 {
            let message =
                "The changeset has schema or data patches, which only the host can apply.";
            return Err(
                error("changeset-host-patches", message.to_owned()).with_help("Pass `onPatches`.")
            );
        }
        let (files, diff) = workspace.finish(true);
        Ok(Applied { files, diff, prose: changeset.intent.0, diagnostics: Vec::new() })
    });
    applied.map_err(|it| Refused {
        prose: String::new(),
        diagnostics: vec![it.locate("changeset", &LineIndex::new(""))],
    })
}

/// All that can be checked without the source.
fn read(json: &str) -> Result<Changeset, Problem> {
    limits::check(json).map_or(Ok(()), Err)?;
    let mut value: Value = serde_json::from_str(json).map_err(invalid)?;
    let changeset: Changeset = serde_path_to_error::deserialize(
        &mut serde_json::Deserializer::from_str(json),
    )
    .map_err(|it| {
        invalid(format!(
            "at `{}`, {}",
            it.path(),
            it.inner().to_string().split(" at line ").next().unwrap_or("")
        ))
    })?;
    let Changeset { spec_version, patches, provenance, .. } = &changeset;
    let fields = patches.schema.iter().flat_map(|patch| match patch {
        SchemaPatch::CreateEntity { fields, .. } => fields,
        SchemaPatch::AddField { field, .. } => std::slice::from_ref(field),
        _ => &[],
    });
    let flaws = [
        (patches.schema.len() + patches.ui.len() + patches.data.len() == 0, "it has no patch"),
        (
            BTreeSet::from_iter(patches.data.iter().map(|it| &it.id)).len() < patches.data.len(),
            "two data patches have one id",
        ),
        (
            fields.into_iter().any(|it| it.r#type == FieldType::Reference && it.target.is_none()),
            "a reference has no `target`",
        ),
        (
            *spec_version < Version::Two
                && patches.ui.iter().any(|it| matches!(it, UiPatch::Verified { .. })),
            "`verified-diff@0` needs version 0.2.0",
        ),
        (
            *spec_version < Version::Three
                && provenance.base_state.iter().any(|it| it.kind == BaseKind::Data),
            "a base of kind `data` needs version 0.3.0",
        ),
    ];
    if let Some((_, flaw)) = flaws.iter().find(|it| it.0) {
        return Err(invalid(flaw));
    }

    if let Some(members) = value.as_object_mut() {
        members.retain(|name, _| name != "fingerprint" && name != "approvals");
    }
    let own = fingerprint(&serde_json_canonicalizer::to_string(&value).map_err(invalid)?);
    let mut claims =
        changeset.fingerprint.iter().chain(changeset.approvals.iter().map(|it| &it.fingerprint));
    match claims.find(|claim| **claim != own) {
        Some(claim) => Err(error(
            "changeset-fingerprint",
            format!("The changeset's fingerprint is {}, and not {}.", own.0, claim.0),
        )),
        None => Ok(changeset),
    }
}

fn patch<'s>(
    source: &'s Source,
    changeset: &Changeset,
    artifact: Option<&str>,
) -> Result<Workspace<'s>, Problem> {
    fn id_of(patch: &UiPatch) -> &str {
        let (UiPatch::Whole { artifact_id, .. } | UiPatch::Verified { artifact_id, .. }) = patch;
        &artifact_id.0
    }
    let (mut workspace, ui) = (Workspace::new(source), &changeset.patches.ui);
    let is_single = source.is_lone || source.files.is_empty();
    let artifact = artifact.or(ui.first().map(id_of).filter(|_| is_single));
    let find = |workspace: &Workspace, id: &str| match artifact == Some(id) {
        true => (!source.files.is_empty()).then_some(0),
        false => workspace.at(&normal(id).ok()?).filter(|_| !is_single),
    };
    // Only the host knows a schema, data, or an artifact that is not here.
    for base in changeset.provenance.base_state.iter().filter(|it| it.kind == BaseKind::UiArtifact)
    {
        let text = find(&workspace, &base.r#ref.0).and_then(|file| workspace.original(file));
        if text.is_some_and(|text| fingerprint(text) != base.fingerprint) {
            return Err(moved(&base.r#ref.0));
        }
    }
    let mut seen = BTreeSet::new();
    for patch in ui {
        let id = id_of(patch);
        let file = find(&workspace, id);
        let path = normal(id).ok().filter(|_| !is_single || artifact == Some(id));
        let Some(path) = path else {
            let message =
                format!("The changeset patches `{id}`, which is not an artifact of this source.");
            return Err(
                error("changeset-artifact", message).with_help("Pass its id as `artifactId`.")
            );
        };
        if !seen.insert(file.ok_or(path.clone())) {
            return Err(invalid(format!("it patches `{id}` twice")));
        }
        let text = content(patch, id, file.and_then(|file| workspace.original(file)))?;
        match file {
            Some(file) => workspace.write(file, text),
            None if is_single => workspace.create(default_name(kind_of(None, &text)), text),
            None => workspace.create(&path, text),
        }
    }
    Ok(workspace)
}

/// What a patch makes of `base`.
fn content(patch: &UiPatch, id: &str, base: Option<&str>) -> Result<String, Problem> {
    let own = base.map(fingerprint);
    match patch {
        UiPatch::Whole { base_fingerprint, .. } if *base_fingerprint != own => Err(moved(id)),
        UiPatch::Whole { new_content, review_diff, .. } => {
            match is_review_of(review_diff, base.unwrap_or(""), new_content) {
                true => Ok(new_content.clone()),
                false => Err(invalid(format!(
                    "the `reviewDiff` of `{id}` does not lead to its `newContent`"
                ))),
            }
        }
        UiPatch::Verified { base_fingerprint, diff, new_fingerprint, .. } => {
            let unfit = |reason| invalid(format!("in the `diff` of `{id}`, {reason}"));
            let diff = Exact::read(diff).map_err(unfit)?;
            if base_fingerprint == new_fingerprint {
                return Err(invalid(format!("the patch of `{id}` changes nothing")));
            }
            let base =
                base.filter(|_| own.as_ref() == Some(base_fingerprint)).ok_or_else(|| moved(id))?;
            let text = diff.apply(base).map_err(unfit)?;
            let message = format!("The `diff` of `{id}` does not lead to its `newFingerprint`.");
            (fingerprint(&text) == *new_fingerprint)
                .then_some(text)
                .ok_or_else(|| error("changeset-fingerprint", message))
        }
    }
}

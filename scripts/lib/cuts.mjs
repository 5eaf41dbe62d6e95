// What `prune.mjs` cuts from each wasm.

/**
 * @typedef {object} Cuts
 * @property {RegExp[]} functions By path.
 * @property {(piece: import("./symbols.mjs").Piece) => boolean} [spares] Those of them that stay all the same.
 * @property {boolean} [places] Whether to cut the files and lines that panics would name.
 */

/**
 * oxc chooses its passes at run time, and each of these is behind an option that is off. If one is ever reached, the
 * transform reports an internal error, which e2e/transform/typescript.test.mjs would show on a release build.
 * @type {Cuts}
 */
export const NEVER_RUN = {
  functions: [
    /^<?oxc_transformer::es20(1\d|2[0-2])::[a-z_]+::/,
    /^<?oxc_transformer::jsx::(?!options|comments)[a-z_]+::/,
    /^<?oxc_transformer::(decorator::legacy|plugins::(styled_components|tagged_template_transform))::/,
    // Ropes serve only JSX's line numbers.
    /^(ropey|oxc_data_structures::rope)::/,
  ],
  // A pass is built, and dropped, even when it is off. And small functions with the same code have one body, under
  // the name of any of them.
  spares: ({ name, start, end }) => /::(new|default|drop|parse\w*)::h[0-9a-f]+$/.test(name) || end - start < 100,
};

/**
 * The whole wasm takes over at a trap of the first, so a cut too many costs time and changes no result.
 * e2e/transform/first.test.mjs has the syntax that must not need it.
 * @type {Cuts}
 */
export const SELDOM_RUN = {
  functions: [
    // Panics, and what only their messages need.
    /^(core|std)::panicking::|^core::\w+::(\w+::)?\w+_fail(ed)?$|^std::alloc::rust_oom$/,
    /core::fmt::Debug(>|\$GT\$)::fmt/,
    // Big integers, numbers of more than 15 digits, and the printing of fractions.
    /^<?num_bigint::/,
    /::dec2flt::(lemire|slow)::/,
    /^(core::fmt::float|zmij|serde_json::lexical)::|ToJsString\$GT\$::/,
    /^serde_json::.*::(f64_\w+|parse_(decimal|exponent|long)\w*)::/,
    // What is wrong with a script or with JSON.
    /^oxc_(parser::diagnostics::ParserDiagnostic::into_diagnostic|semantic::diagnostics|span::edit_distance)/,
    /^oxc_regular_expression::diagnostics|^oxc_diagnostics::OxcDiagnostic::/,
    /^<serde_json::error::ErrorCode.*::fmt::/,
    // Enums, namespaces, types such as `import("a").B`, and names with escapes.
    /^oxc_parser::.*::(parse_ts_enum_declaration|parse_ts_import_type|identifier_on_backslash)::/,
    /^oxc_semantic::(ts_enum|binder::get_module_instance_state)/,
    // A profile for pages.
    /^<?viv_profiles::addresses::_::/,
    // Regular expressions with \p or the flag v.
    /^oxc_regular_expression::.*(unicode_property|class_set|class_string)/,
  ],
  places: true,
};

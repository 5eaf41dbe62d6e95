// Lodash, with a `template` that needs no eval.
const _ = require("lodash") as import("lodash").LoDashStatic;

const FIELD = /<%([=-]?)([\s\S]+?)%>|\$\{([^}]+)\}/g;
const PATH = /^\s*[\w$]+(\.[\w$]+|\[\d+\]|\[["'][^"']*["']\])*\s*$/;

/** Fills in fields such as `<%= user.name %>`. Anything more would have to be compiled. */
function template(text = "", options: { interpolate?: RegExp; variable?: string } = {}) {
  const custom =
    options.interpolate ?? (_.templateSettings.interpolate === STOCK ? null : _.templateSettings.interpolate);
  return (given: object = {}) => {
    const data = options.variable ? { [options.variable]: given } : given;
    const read = (path: string): string => {
      if (!PATH.test(path)) throw uncompiled(path);
      return _.toString(_.get(data, path.trim()));
    };
    if (custom) return text.replace(new RegExp(custom.source, "g"), (_field, path: string) => read(path));
    return text.replace(FIELD, (_field, mark: string | undefined, path: string, plain: string) => {
      if (mark === "") throw uncompiled(path);
      return mark === "-" ? _.escape(read(path)) : read(path ?? plain);
    });
  };
}

const uncompiled = (code: string) =>
  new Error(`The sandbox has no eval, so _.template takes only fields, not "${code.trim()}". Use a template literal.`);
const STOCK = _.templateSettings.interpolate;

export = Object.assign(_, { template });

// A client of the service that holds every exchange to its OpenAPI file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { root } from "../../scripts/lib/run.mjs";

export const openapi = JSON.parse(readFileSync(join(root, "dist/openapi.json"), "utf8"));
const ajv = new Ajv({ strict: false });
const validators = new Map();

/** Each "method path status" that has been seen and found right. */
export const seen = new Set();

export function violations(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile({ ...schema, components: openapi.components }));
  const validate = validators.get(schema);
  return validate(value) ? "" : ajv.errorsText(validate.errors);
}

export async function call(url, method, path, body, headers) {
  const isJson = body?.constructor === Object;
  const response = await fetch(url + path, {
    method,
    headers,
    duplex: "half",
    body: isJson ? JSON.stringify(body) : body,
  });
  const { status } = response;
  const json = await response.json();

  const operation = openapi.paths[path][method.toLowerCase()];
  let described = operation.responses[status];
  assert.ok(described, `${method} ${path} answered ${status}, which is not described`);
  if (described.$ref) described = openapi.components.responses[described.$ref.split("/").at(-1)];
  const { schema } = described.content[response.headers.get("content-type").split(";")[0]];
  assert.equal(violations(schema, json), "");
  for (const [name, header] of Object.entries(described.headers ?? {})) {
    const value = response.headers.get(name);
    if (header.required || value !== null) assert.equal(violations(header.schema, value), "", name);
  }
  if (isJson && status !== 400)
    assert.equal(violations(operation.requestBody.content["application/json"].schema, body), "");
  seen.add(`${method.toLowerCase()} ${path} ${status}`);
  return { status, json, headers: response.headers };
}

export const post = (url, body, headers) => call(url, "POST", "/transform", body, headers);
export const health = async (url) => (await call(url, "GET", "/healthz")).json;

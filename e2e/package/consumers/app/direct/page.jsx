// A server component that transforms on the server, and hands the result to the client.
import { loadReactProfile } from "vivarium-oxc/profiles/react";
import { Vivarium } from "vivarium-oxc/react";
import { createTransformer } from "vivarium-oxc/transform";
import { source } from "../../job.js";

export const dynamic = "force-dynamic";

export default async function Page() {
  const [transformer, profile] = await Promise.all([createTransformer(), loadReactProfile()]);
  return <Vivarium source={transformer.transform(source, { profile })} requestTimeoutMs={100_000} />;
}

"use client";
import { useEffect, useRef } from "react";
import { CapabilityRegistry, mountSandbox } from "vivarium-oxc";
import { loadHtmlProfile } from "vivarium-oxc/profiles/html";
import { Vivarium } from "vivarium-oxc/react";
import { createRegistry, offerPage, source, wantsWorker } from "../job.js";

const registry = createRegistry(CapabilityRegistry);

export default function Page() {
  const sandbox = useRef(null);
  useEffect(() => offerPage(mountSandbox, loadHtmlProfile), []);
  return (
    <Vivarium
      ref={sandbox}
      source={source}
      registry={registry}
      worker={wantsWorker()}
      height={500}
      requestTimeoutMs={100_000}
      onRender={() => (window.job = Promise.resolve(sandbox.current))}
      onError={(error) => (window.job = Promise.reject(error))}
    />
  );
}

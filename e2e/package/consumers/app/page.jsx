"use client";
import { useRef } from "react";
import { CapabilityRegistry } from "vivarium-oxc";
import { Vivarium } from "vivarium-oxc/react";
import { createRegistry, source, wantsWorker } from "../job.js";

const registry = createRegistry(CapabilityRegistry);

export default function Page() {
  const sandbox = useRef(null);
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

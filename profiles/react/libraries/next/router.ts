import { useMemo } from "react";
import { usePlace } from "../location.js";
import { useRouter as useAppRouter } from "./navigation.js";

const events = { on() {}, off() {} };

export function useRouter() {
  const { pathname, search, hash } = usePlace();
  const router = useAppRouter();
  return useMemo(() => {
    const query = Object.fromEntries(new URLSearchParams(search));
    return { ...router, pathname, route: pathname, asPath: pathname + search + hash, query, isReady: true, events };
  }, [router, pathname, search, hash]);
}

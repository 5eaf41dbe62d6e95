// Where the toasts of `useToast` show. Without it they show at the bottom right all the same.
import { fallback, Notices } from "./shared/toasts.js";

export function Toaster() {
  fallback.useClaim();
  return <Notices />;
}
